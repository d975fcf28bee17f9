/* The tables that several views share. Each adds itself to the page, with a key to the words in
 * it, and takes the rows (Row *) to show. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* A column for each shape, and one for generated code. */
void table_by_shape(Page *page, const GPtrArray *rows);

/* A line for each probe, and a column for each of the device's sets of options. */
void table_by_options(Page *page, const DeviceResults *device, const GPtrArray *rows);

/* A column for each DeviceResults *. */
void table_by_device(Page *page, const GPtrArray *devices, const GPtrArray *rows);

/* A line for each DeviceResults *, with its answer to this row's probe. */
void table_of_drivers(Page *page, const GPtrArray *devices, const Row *model);

/* A line for each of the row's results, with its interval and its variants' costs. */
void table_of_costs(Page *page, const Row *row);

/* A line for each variant whose registers or memory are known. */
void table_of_resources(Page *page, const GPtrArray *rows);

/* A line for each note whose result has one of the `ratings`, a set of bits 1 << Rating. Without
 * `of_code`, remarks on the code of a row that was timed are left out. */
void table_of_notes(Page *page, const GPtrArray *rows, unsigned ratings, bool of_code);

/* What the words and signs of the tables above mean; only those that the page has used. */
void table_key(Page *page);

/* A grid that stays one table, without its empty columns. */
Grid *compact_grid(void);

/* Adds one field, which is empty for NULL. */
void grid_add_result(Grid *grid, const Result *result);

/* Adds "3 of 7", or an empty field for a whole of none. */
void grid_add_share(Grid *grid, guint part, guint whole);

/* Adds four fields: registers, and the bytes of spills, of private memory and of code. */
void grid_add_resources(Grid *grid, const Measurement *variant);
