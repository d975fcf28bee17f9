/* What another build may declare otherwise, or call. It is read from the tokens, since hidden code
 * has no tree. */
#pragma once

#include "hoist/analysis/unit.h"

/* Notes what the file's hidden code declares, and the functions that it or a macro may call. */
void declarations_find_hidden(const Unit *unit, const File *file);

/* Opens the typedefs and enumerators whose declarations have an open conditional or name in
 * them.
 * True when there was a new one. */
bool declarations_spread(const Unit *unit, const File *file);
