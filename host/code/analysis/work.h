/* Finds each variant's probe loop in its listing, and the work that is left in it for each trip. */
#pragma once

#include "code/analysis/compiled.h"

/* Each variant that names a kernel has a program that holds it. A kernel without `has_trips` is
 * counted as a whole. What cannot be decided becomes the cell's doubt. */
void work_record(const Compiled *const programs[ROLE_COUNT], bool has_trips, Cell *cell);
