/* A diff, for people and for programs. */
#pragma once

#include "gate/diff.h"
#include "report/report.h"

char *diff_report(const Diff *diff, const Style *style);

/* A test case for each row; there is a failure or an error exactly when the diff fails. */
char *diff_junit(const Diff *diff);

/* CSV or JSON: every row, worst first, with the columns of a run first. */
char *diff_data(const Diff *diff, Format format);

/* The words that the views share. */

extern const char DIFF_NOTHING_IN_COMMON[];

/* The probe's name, its shape or "code", and its options. */
char *diff_row_name(const DiffRow *row);

/* Such as "yes -> no"; "" for a single kernel that ran. */
char *diff_row_verdicts(const DiffRow *row);

/* The grounds of the change, or else what is wrong with the cell; may be "". */
const char *diff_row_grounds(const DiffRow *row);

/* The kernel whose times stand for the row: the one that fared worst, or that improved most. */
Role diff_row_role(const DiffRow *row);

/* "plain", "hand", or a single kernel's own name. */
const char *diff_row_kernel(const DiffRow *row, Role role);

/* Such as "12.5 ns", "3.1 ms" or "169 ins"; "" for NAN. */
char *diff_cost_text(double cost, CostUnit unit);

/* Such as "1.5x"; "" for NAN. */
char *diff_factor_text(double factor);

/* Such as "plain 12.5 ns -> 19 ns (1.5x)"; "" without any time. */
char *diff_row_times(const DiffRow *row);
