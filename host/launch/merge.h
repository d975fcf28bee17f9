/* Joins several launches' sources into one program, which spares a compiler its fixed cost for
 * each. Every one keeps its own macros, helpers and kernels, under names that carry its place. */
#pragma once

#include "launch/launch.h"

/* False for one that is built in a special way, or whose text could affect its neighbours. */
bool merge_allows(const Launch *launch);

/* `launches` holds Launch *. What this cannot rename fails to compile; then build each alone. */
char *merge_sources(const GPtrArray *launches);

char *merged_name(unsigned place, const char *name);

/* `text` with the names in it as their own sources have them. */
char *unmerged_text(const char *text);
