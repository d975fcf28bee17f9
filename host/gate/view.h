/* A diff, for people and for programs. */
#pragma once

#include "format/page.h"
#include "gate/diff.h"
#include "report/report.h"

char *diff_report(const Diff *diff, const Style *style);

/* A test case for each row; there is a failure or an error exactly when the diff fails. */
char *diff_junit(const Diff *diff);

/* CSV or JSON: every row, worst first, with the columns of a run first. */
char *diff_data(const Diff *diff, Format format);

/* The interactive page, in which each row opens its evidence. */
char *diff_html(const Diff *diff);

/* The conclusion, and what was compared on each device. */
void diff_preface(Page *page, const Diff *diff);

/* The title of the table that the row belongs in, such as "changed result". */
const char *diff_row_group(const DiffRow *row, Tone *tone);

#define DIFF_TITLE "What changed since the baseline"

/* The words that the views share. */

/* Why the comparison as a whole shows nothing, or NULL. */
const char *diff_shortfall(const Diff *diff);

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

/* Such as "12.5 ns", "3.1 ms" or "169 instr."; "" for NAN. */
char *diff_cost_text(double cost, CostUnit unit);

/* Such as "1.5x"; "" for NAN. */
char *diff_factor_text(double factor);

/* Such as "plain 12.5 ns -> 19 ns (1.5x)"; "" without any time. */
char *diff_row_times(const DiffRow *row);
