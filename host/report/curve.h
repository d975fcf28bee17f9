/* A numeric sweep as a curve: how the cost grows along it. */
#pragma once

#include "results/index.h"

/* The rows (Row *) that lie on a numeric sweep, in groups (GPtrArray *) of two or more that differ
 * only in their position on it. */
GPtrArray *curves_of(const GPtrArray *rows);

/* The name of the row's curve, which is its own less the position; or NULL. */
const char *row_curve(const Row *row);

/* What the positions count, in words. */
const char *curve_axis(const GPtrArray *curve);

/* The fitted growth of plain's time against the expected; NULL where none is expected or timed. */
char *curve_growth(const GPtrArray *curve);
