/* Runs, as tables for people and for programs. */
#pragma once

#include "format/format.h"
#include "results/index.h"

typedef struct {
    Format format;
    bool all_rows;
    bool colour;
    bool failures_told; /* the reader has just seen why cells failed, on standard error */
} Style;

extern const char REPORT_TITLE[];

/* Each device by itself, as after a run. */
char *report_devices(const Index *index, const Style *style);

/* The devices side by side. HTML needs runs with their sources. */
char *report_comparison(const Index *index, const Style *style);

/* Each probe by itself, on all devices, as for `clprobe ask`. */
char *report_expressions(const Index *index, const Style *style);

/* For runs (Run *) that only compared outputs, and so have no verdicts to count. */
char *report_checks(const GPtrArray *runs, const Style *style);
