/* The cells that a run is to make. */
#pragma once

#include "probe/probe.h"
#include "run/record.h"

/* One probe with one set of options: one build, and the cells that come of it. */
typedef struct {
    const Probe *probe;
    const char *options;
    Launch *launch; /* the probe's under those options; plan_jobs()'s array owns it */
    bool timed[SHAPE_COUNT];
    bool code;                        /* wanted, where the handle can give it */
    bool every_kernel;                /* of its file is read; see census.h */
    bool omits_detail;                /* its code gives figures, but no loops or listings */
    const Cell *earlier[SHAPE_COUNT]; /* a baseline's timings, whose trips are kept to; or NULL */
    bool tests_rounding; /* finds how far its outputs move with its inputs, though that is slow */
    bool has_seed;       /* of its own, in place of the run's */
    guint32 seed;
} Job;

typedef struct {
    bool single, parallel; /* a probe with a fixed launch has that shape whatever these say */
    bool timing, code;
} Wanted;

/* An array of Job, which borrows the probes and the NULL-ended option sets that they were loaded
 * with. */
GArray *plan_jobs(const GPtrArray *probes, const char *const *option_sets, Wanted wanted);

/* For a run that will be stored: many built-ins' listings would be a fifth of a results folder. */
void plan_omit_builtin_listings(GArray *jobs);

/* Generated code does not depend on the launch, so it is filed under the shape that GPUs run. */
Shape plan_code_shape(const Probe *probe);

/* Notes the jobs' probes and sources in the run. */
void plan_record(const GArray *jobs, Run *run);

/* Puts the cells of these jobs in the jobs' order, whichever worker finished first. */
void plan_sort_cells(const GArray *jobs, GPtrArray *cells);
