/* The words that a diff's page and its JUnit XML share. */
#pragma once

#include "gate/diff.h"

extern const char DIFF_NOTHING_IN_COMMON[];

/* The probe's name, its shape or "code", and its options. */
char *diff_row_name(const DiffRow *row);

/* Such as "yes -> no". */
char *diff_row_verdicts(const DiffRow *row);

/* The grounds of the change, or else what is wrong with the cell; may be "". */
const char *diff_row_grounds(const DiffRow *row);

/* Whether the row's cell fails the run, though it is no regression. */
bool diff_row_is_error(const Diff *diff, const DiffRow *row);
