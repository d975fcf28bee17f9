/* Grids with a line for each probe, or for each cell. Each takes the rows (Row *) to show. */
#pragma once

#include "format/grid.h"
#include "report/sheet.h"

/* A column for each shape, and one for generated code. */
Grid *matrix_by_lane(const GPtrArray *rows);

/* One row for each probe, and a column for each of the sheet's sets of options. */
Grid *matrix_by_options(const Sheet *sheet, const GPtrArray *rows);

/* A column for each Sheet *. */
Grid *matrix_by_sheet(const GPtrArray *sheets, const GPtrArray *rows);

/* A line for each cell, with its interval and its variants' costs. */
Grid *matrix_of_costs(const GPtrArray *rows);

/* A line for each variant whose registers or memory are known. */
Grid *matrix_of_resources(const GPtrArray *rows);

/* A line for each note; without `all`, only those of cells that have no verdict. */
Grid *matrix_of_notes(const GPtrArray *rows, bool all);

/* What matrix_by_options() and matrix_by_sheet() put in a field. */
extern const char MATRIX_FIELD_KEY[];
