/* Assertions on the cells that a run printed with --format=csv. */
#pragma once

#include "support/cli.h"

/* One column of the probe's rows, joined by spaces. The column "finding" is the verdict of an ok
 * cell, and the status of any other. */
char *probe_column(const Outcome *outcome, const char *probe, const char *column);

/* `pattern` is a regular expression for the whole, such as "yes yes" or "no|unclear". */
#define assert_findings(outcome, probe, pattern)                                                   \
    check_column(outcome, probe, "finding", "^(?:" pattern ")$", __FILE__, __LINE__)
/* `pattern` is a regular expression for any part. */
#define assert_note(outcome, probe, pattern)                                                       \
    check_column(outcome, probe, "note", pattern, __FILE__, __LINE__)

void check_column(const Outcome *outcome, const char *probe, const char *column,
                  const char *pattern, const char *file, int line);

/* A figure of the probe's first row. */
double probe_figure(const Outcome *outcome, const char *probe, const char *column);
