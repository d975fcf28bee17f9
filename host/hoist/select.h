/* Decides which findings go into the patch, and gives each its results. */
#pragma once

#include "hoist/judge.h"

/* What the whole patch gains for one workload on one device. Both names are borrowed. */
typedef struct {
    const Workload *workload;
    const char *device;
    Interval speedup;
} Gain;

/* Afterwards each finding has a result for each device, or just one without a judge, which may be
 * NULL; guesses that came to nothing are gone, and the findings stand best first. */
void select_findings(Survey *survey, Judge *judge);

/* The edits of the findings in the patch, borrowed. */
GPtrArray *select_edits(const Survey *survey);
