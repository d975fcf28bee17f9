/* Reading only the part of a run that a command needs. */
#pragma once

#include "run/record.h"

typedef struct {
    const char *const *probes; /* globs of those to keep, with their sources and cells; or NULL */
    bool without_sources;
} RunFilter;

/* A run file's text less the lines of unwanted records, which then need no parsing. Of a file
 * that another program has laid out, nothing may go. */
char *filter_text(const RunFilter *filter, const char *text);

/* Drops the unwanted records, and marks the run as filtered. */
void filter_run(const RunFilter *filter, Run *run);
