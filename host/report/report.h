/* Runs, as tables for people and for programs. */
#pragma once

#include "report/format.h"
#include "run/record.h"

typedef struct {
    Format format;
    bool all_rows;
    bool colour;
} Style;

/* The result of the runs (Run *) that this invocation has just made. */
char *report_runs(const GPtrArray *runs, const Style *style);

/* The same as JUnit XML, a test case for each cell. */
char *report_runs_junit(const GPtrArray *runs);

/* Regenerates ROOT/README.md and each ROOT/VENDOR/README.md from all the runs stored there. */
bool report_store_tables(const char *root, GError **error);
