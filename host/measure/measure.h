/* Measures one cell: calibrates, checks the outputs at the timed counts, then samples. */
#pragma once

#include "measure/rig.h"

typedef struct {
    guint32 seed;
    double seconds;                    /* what is left of the probe's time limit */
    bool (*settled)(const Cell *cell); /* whether the samples so far decide the verdict */
} Sampling;

/* Notes the launch, the kernels and their resources in the cell. */
void measure_describe(const Rig *rig, Cell *cell);

/* The rig has passed check_first(). */
bool measure_cell(Rig *rig, const Sampling *sampling, Cell *cell, GError **error);
