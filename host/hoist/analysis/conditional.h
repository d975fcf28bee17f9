/* The code that this parse did not see. A driver defines macros of its own and an application
 * passes options, so a conditional is open unless the files themselves decide it, and a patch must
 * be right whichever way it goes. */
#pragma once

#include "hoist/analysis/unit.h"

/* Sets Token.open and the unit's open names, and notes in each function what hidden code may do to
 * it: variables that it names count as in memory, and macros that it defines anew as unread. */
void conditional_mark(Unit *unit);

/* Whether the span names a macro or a type that another build may define otherwise. */
bool conditional_varies(const Unit *unit, Span span);

/* Whether every build that has the later text has the earlier too. */
bool conditional_covers(Span earlier, Span later);

/* Why text cannot be moved across the directives in and before this loop, or NULL. */
const char *conditional_obstacle(Unit *unit, const Node *loop);
