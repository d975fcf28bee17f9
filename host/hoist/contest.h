/* A contest compares two sets of findings on every workload that they differ in, and on every
 * device. */
#pragma once

#include "hoist/judge.h"

/* The workloads that share findings, and so must be decided together. */
typedef struct {
    Survey *survey;
    Judge *judge;
    GPtrArray *workloads, *findings;
    GPtrArray *contests; /* it owns them */
} Group;

typedef struct {
    GPtrArray *before, *after; /* Finding * */
    const Finding *control;    /* or NULL */
    GArray *trials;            /* Trial */
    GPtrArray *edits[VARIANT_LIMIT];
    bool is_answered;
    guint devices;

    bool is_gain;  /* faster somewhere, and `is_safe` */
    bool is_safe;  /* slower nowhere, wrong nowhere, and answered somewhere */
    Interval best; /* the highest speed-up */
} Contest;

/* The groups of the survey's workloads that have findings. */
GPtrArray *groups_new(Survey *survey, Judge *judge);

/* NULL when the findings of a set cannot be combined. The sets are copied, and NULL is none. */
Contest *contest_add(Group *group, const GPtrArray *before, const GPtrArray *after,
                     const Finding *control);

/* Has the judge answer all that were added since the last call, in one batch. */
void contests_run(Group *group);

/* The answer that stands for a device: a wrong result, else a loss, else the greatest gain. */
const Answer *contest_answer(const Contest *contest, guint device);
