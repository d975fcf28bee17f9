/* The code that this parse did not see. A driver defines macros of its own and an application
 * passes options, so a conditional is open unless the files themselves decide it, and a patch must
 * be right whichever way it goes. */
#pragma once

#include "hoist/analysis/unit.h"

/* Whether another build may define this macro to do more than compute. */
bool conditional_is_wild_macro(const Unit *unit, const Token *token);

/* Whether the span names a macro or a type that another build may define otherwise. */
bool conditional_varies(const Unit *unit, Span span);

/* Whether every build that has the later text has the earlier too. */
bool conditional_covers(Span earlier, Span later);

/* Why text cannot be moved across the directives in and before this loop, or NULL. */
const char *conditional_obstacle(Unit *unit, const Node *loop);
