/* The findings in a set of probes. Several probes may build one file in different ways, so a
 * rewrite stands only if each of those builds arrives at it. */
#pragma once

#include "hoist/find.h"
#include "probe/probe.h"

/* A kernel under one set of options, on which rewrites can be judged. */
typedef struct {
    const Probe *probe;
    const char *options; /* the run's */
    char *kernel;
    GPtrArray *findings; /* Finding *, borrowed: those in the code that it runs */
} Workload;

typedef struct {
    GPtrArray *findings;   /* Finding * */
    GPtrArray *workloads;  /* Workload * */
    GHashTable *originals; /* the bytes of each file that has an edit, by its real path */
    GPtrArray *failures;   /* GError *: the files that could not be read */
    GPtrArray *gains;      /* Gain *: see select.h */
} Survey;

/* With `needs_launch`, only a probe that can be launched is a workload. Borrows the probes and the
 * NULL-ended option sets that they were loaded with. */
Survey *survey_new(const GPtrArray *probes, const char *const *option_sets, bool needs_launch);
void survey_free(Survey *survey);

/* The workload's launch, with a variant of its kernel for each set of edits. */
Launch *survey_launch(const Survey *survey, const Workload *workload, const GPtrArray *const *edits,
                      guint count, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
