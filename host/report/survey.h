/* The one model behind every report: a sheet for each device and driver. Runs are folded in one at
 * a time, so memory follows what is shown and not how many runs there have been. */
#pragma once

#include "report/sheet.h"

typedef struct {
    GPtrArray *sheets; /* Sheet *; stored ones by vendor and device, the oldest driver first */
    GPtrArray *rows;   /* Row *, borrowed: the newest of each probe and set of options */
    int damaged;       /* files that could not be read; each was named on standard error */
    GStringChunk *texts;
    GPtrArray *owned; /* origins and questions */
} Survey;

typedef struct {
    const char *const *probes; /* globs of the probes to keep; NULL or empty for all */
    bool details;              /* keep samples, sources and listings */
} SurveyScope;

/* A sheet for each of the runs (Run *), with everything in the runs' own order. */
Survey *survey_of_runs(const GPtrArray *runs);

/* Merges the runs in and below the NULL-ended `paths`. It may have no sheet. */
Survey *survey_read(const char *const *paths, SurveyScope scope, GError **error);

void survey_free(Survey *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)
