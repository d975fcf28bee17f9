/* A diff, for people and for programs. */
#pragma once

#include "gate/diff.h"
#include "report/report.h"

char *diff_report(const Diff *diff, const Style *style);

/* A test case for each row; there is a failure or an error exactly when the diff fails. */
char *diff_junit(const Diff *diff);

/* CSV or JSON: every row, with the columns of a run first. */
char *diff_data(const Diff *diff, Format format);
