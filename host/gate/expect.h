/* Hands a baseline's outputs to a reproducer, as what its kernel is expected to compute. */
#pragma once

#include "gate/baseline.h"
#include "launch/launch.h"

/* `run` has measured only `launch`. Finds a cell whose result has changed, or with `any` else one
 * whose baseline has whole outputs. Makes those the launch's expected files, and drops the run's
 * other timings, which they do not fit. Returns the finding in words, or NULL without such a cell.
 */
char *expect_baseline(const CellSet *baseline, bool any, Run *run, Launch *launch);
