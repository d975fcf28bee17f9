/* Measures one cell: calibrates, checks the outputs at the timed counts, then samples. */
#pragma once

#include "measure/binding.h"

typedef struct {
    guint32 seed;
    double seconds; /* what is left of the probe's time limit */
    /* Whether the samples so far decide the verdict. *spread is how far the speedup's interval
     * reaches from its middle, as a share of it. */
    bool (*settled)(const Cell *cell, double *spread);
    /* The counts that an earlier run timed, or 0. They are kept where they still suit, since a trip
     * need not cost the same at every count. */
    gint64 earlier_trips[VARIANT_LIMIT];
} Sampling;

/* Notes the range and the kernels' names in the cell. */
void measure_describe_launch(const Build *build, const Range *range, Cell *cell);

/* The same, with the kernels' resources and what checking has found. */
void measure_describe(const Binding *binding, Cell *cell);

/* The binding has passed check_first(). */
bool measure_cell(Binding *binding, const Sampling *sampling, Cell *cell, GError **error);

typedef struct {
    guint variants; /* how many of the launch's, from the first on */
    gint64 longest; /* of their launches, in nanoseconds */
    gint64 tick;    /* the cell's; a pass has too few timestamps to show it */
    guint32 seed;
    bool rested; /* the device has been idle, and may have slowed its clock */
} PassSampling;

/* Takes a few more samples of a measured cell, into `pass`, which has the cell's clock and trips.
 * It gets no samples when the clock proves wrong. */
bool measure_pass(Binding *binding, const PassSampling *sampling, Cell *pass, GError **error);
