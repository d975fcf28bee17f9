/* Runs, as tables for people and for programs. */
#pragma once

#include "format/format.h"
#include "results/index.h"

typedef struct {
    Format format;
    bool all_rows;
    bool colour;
} Style;

/* Each device by itself, as after a run. */
char *report_devices(const Index *index, const Style *style);

/* The devices side by side. HTML needs an index with details. */
char *report_comparison(const Index *index, const Style *style);

/* For runs (Run *) that only compared outputs, and so have no verdicts to count. */
char *report_checks(const GPtrArray *runs, const Style *style);
