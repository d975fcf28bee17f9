/* Measures one cell: calibrates, checks the outputs at the timed counts, then samples. */
#pragma once

#include "measure/binding.h"

typedef struct {
    guint32 seed;
    double seconds; /* what is left of the probe's time limit */
    /* Whether the samples so far decide the verdict. *spread is how far the speedup's interval
     * reaches from its middle, as a share of it. */
    bool (*settled)(const Cell *cell, double *spread);
} Sampling;

/* Notes the launch, the kernels and their resources in the cell. */
void measure_describe(const Binding *binding, Cell *cell);

/* The binding has passed check_first(). */
bool measure_cell(Binding *binding, const Sampling *sampling, Cell *cell, GError **error);
