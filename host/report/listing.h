/* A kernel's whole listing as printable text, with its source lines beside it. */
#pragma once

#include "run/record.h"

/* The listing of one of the cell's variants, or NULL when it has none. Beside its counterpart, it
 * has a mark on each instruction that the other lacks: '-' in plain, and '+' in hand.
 * `only_loops` leaves out what lies outside its loops, if it has any. */
char *listing_text(const Cell *cell, Role role, bool only_loops);

/* Each of the cell's listings below a line that names it, and what the marks mean; or NULL. */
char *listings_text(const Cell *cell);
