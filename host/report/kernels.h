/* What `inspect` shows of the user's kernels: their resources on each target, and their loops. */
#pragma once

#include "report/report.h"

/* `runs` holds a Run * for each target. `remarks` (char *) tell of the invariant work in the
 * loops; only the table and Markdown need them. */
char *report_kernels(const GPtrArray *runs, const GPtrArray *remarks, const Style *style);

/* How the run's target is called in these tables, such as "amd:gfx1030". */
char *target_title(const Run *run);
