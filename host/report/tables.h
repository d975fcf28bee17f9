/* Grids with a line for each probe, or for each cell. Each takes the rows (Row *) to show. */
#pragma once

#include "format/grid.h"
#include "results/index.h"

/* A column for each shape, and one for generated code. */
Grid *table_by_shape(const GPtrArray *rows);

/* One row for each probe, and a column for each of the device's sets of options. */
Grid *table_by_options(const DeviceResults *device, const GPtrArray *rows);

/* A column for each DeviceResults *. */
Grid *table_by_device(const GPtrArray *devices, const GPtrArray *rows);

/* A line for each cell, with its interval and its variants' costs. */
Grid *table_of_costs(const GPtrArray *rows);

/* A line for each variant whose registers or memory are known. */
Grid *table_of_resources(const GPtrArray *rows);

/* A line for each note; without `all`, only those of cells that have no verdict. */
Grid *table_of_notes(const GPtrArray *rows, bool all);

/* What table_by_options() and table_by_device() put in a field. */
extern const char TABLE_FIELD_KEY[];
