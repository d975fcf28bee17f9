/* What a kernel costs by one cell's evidence, and how far that figure can be trusted. */
#pragma once

#include "run/record.h"

typedef enum { UNIT_TRIP, UNIT_LAUNCH, UNIT_INSTRUCTIONS, UNIT_BYTES } CostUnit;

extern const char *const cost_unit_names[];

/* Most noise makes a launch longer, but now and then one pass is lucky, as with its branches. So on
 * a quiet machine the true cost lies between the two best passes. */
typedef struct {
    double value;  /* the best of the passes; NAN where there is none */
    double most;   /* the second best */
    double least;  /* the true cost, had a busy machine or the host's clock added all they can */
    double proven; /* no more than `least`: what the kernel may be blamed for */
    double step;   /* a smaller difference cannot be seen */
    const char *doubt; /* why those bounds lie below the value, or why there is none; or NULL */
} Cost;

/* Whether the host's processor ran the kernels or timed them, so that its load shows in them. */
bool cell_shares_cores(const Run *run, const Cell *cell);

/* Whether other programs kept the processor busy while such a cell was timed. */
bool cell_was_loaded(const Run *run, const Cell *cell);

/* The unit in which the two cells' kernels compare. */
CostUnit cost_unit_of(const Cell *a, const Cell *b, Role role);

/* A launch at one trip, which holds all that the kernel does outside its loop. Its `most` is its
 * median. NAN on the host's clock, where it is mostly the host's own wait. */
Cost cost_outside_loop(const Run *run, const Cell *cell, Role role);

Cost cost_of(const Run *run, const Cell *cell, Role role, CostUnit unit);
