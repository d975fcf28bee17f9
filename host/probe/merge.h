/* Joins several probes into one program, which spares a compiler its fixed cost for each. Every
 * probe keeps its own macros, helpers and kernels, under names that carry its place. */
#pragma once

#include "probe/probe.h"

/* False for a probe that is built in a special way, or whose text could affect its neighbours. */
bool merge_allows(const Probe *probe);

/* `probes` holds Probe *. What this cannot rename fails to compile; then build each alone. */
char *merge_sources(const GPtrArray *probes);

char *merged_name(unsigned place, const char *name);
