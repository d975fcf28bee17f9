/* A cell's passes. Noise comes in bursts that outlast the timing of a cell, so its kernels are kept
 * built and timed again, briefly, at moments that lie apart. The first timing is the first pass. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

enum { PASS_LIMIT = 12 };

typedef struct {
    guint count; /* 0 for none */
    double gap;  /* the least seconds between two */
} PassPlan;

typedef struct {
    guint left;
    gint64 due; /* on the monotonic clock */
    guint taken;
    double spent; /* seconds, on all but the first */
    double loads[PASS_LIMIT];
} Passes;

/* What a stored run of this device needs to serve as a baseline. */
PassPlan passes_usual(const Device *device);

/* Begins with the cell's own samples. `load` is the machine's, as in Cell. */
void passes_begin(Passes *passes, PassPlan plan, const Launch *launch, gint64 load, Cell *cell);

/* Takes in a worker's pass, which is a cell of a few samples; NULL for one that failed. */
void passes_add(Passes *passes, PassPlan plan, const Cell *pass, double seconds, gint64 load,
                Cell *cell);
