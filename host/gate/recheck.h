/* Measures again the cells of a run that seem to have changed since the baseline. */
#pragma once

#include "gate/diff.h"
#include "runner/pool.h"

/* The run keeps each cell's last measurement. */
void recheck_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings,
                 const CellSet *baseline, double threshold, Run *run);
