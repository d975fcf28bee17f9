/* Which text of the user's files expands to exactly one node. libclang only hints at that where
 * macros are involved, so a span is first guessed, and then tested before any edit relies on it:
 * with parentheses or braces around it, the file must give the same trees, with the new pair around
 * that very node. */
#pragma once

#include "hoist/analysis/unit.h"
#include "source/parse.h"

/* Sets each node's extent, span and twin. */
void spelling_guess(Unit *unit);

/* Tests the spans of `nodes`, a set, and empties those that are wrong. True when none was. */
bool spelling_test(Unit *unit, const SourceFile *source, GHashTable *nodes);
