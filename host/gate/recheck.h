/* Measures again the cells of a run that seem to have changed since the baseline. */
#pragma once

#include "gate/diff_answers.h"
#include "runner/pool.h"

/* The run keeps each cell's last measurement, unless that was only noise. */
void recheck_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings,
                 const Answers *expected, Run *run);
