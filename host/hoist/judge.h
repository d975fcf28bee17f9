/* What decides whether a set of edits makes a kernel faster. select.c asks, and knows nothing of
 * how the answer is found. */
#pragma once

#include "hoist/survey.h"

/* One device's answer. */
typedef struct {
    char *failure;             /* why there is none, or NULL */
    bool is_wrong;             /* that failure is a different output, a crash or a failed build */
    bool is_faster, is_slower; /* beyond doubt and beyond noise; and probably */
    bool is_hoisted;           /* the control is clearly dearer, and the rewrite is no faster */
    bool has_speedup;
    Interval speedup;     /* without has_speedup, its middle may still rank the rewrites */
    const char *evidence; /* what it rests on, when that is no timing; or NULL */
} Answer;

typedef struct {
    const Workload *workload;
    const GPtrArray *edits[VARIANT_LIMIT]; /* before, after, and a control or NULL */
    Answer *answers;                       /* for each device; the judge fills them */
} Trial;

typedef struct Judge Judge;

struct Judge {
    GPtrArray *devices; /* const char *: their names */
    /* Each call must gather fresh evidence. */
    void (*answer)(Judge *judge, const Survey *survey, Trial *trials, guint count);
    void (*free)(Judge *judge);
    bool only_counts; /* unrolling always lowers a count, so it is not asked about */
};
