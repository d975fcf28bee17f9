/* Works out what other builds may compile otherwise; conditional.h asks about the result. */
#pragma once

#include "hoist/analysis/unit.h"

/* Sets Token.open and the unit's open names, and notes in each function what hidden code may do to
 * it: variables that it names count as in memory, and macros that it defines anew as unread. */
void mark_conditional_code(Unit *unit);
