/* A kernel's whole listing as printable text, with its source lines beside it. */
#pragma once

#include "run/record.h"

/* The listing of one of the cell's variants, or NULL when it has none. Beside its counterpart, it
 * has a mark on each instruction that the other lacks: '-' in plain, and '+' in hand. */
char *listing_text(const Cell *cell, Role role);

/* The same for the loops alone, or for the whole where it has none. */
char *listing_loops_text(const Cell *cell, Role role);

/* Each of the cell's listings below a line that names it, and what the marks mean; or NULL. */
char *listings_text(const Cell *cell);
