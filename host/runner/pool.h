/* Runs jobs on one handle with several workers. They compile side by side, but only one uses the
 * device at a time, and none compiles while a device that shares their cores is being timed. A
 * worker that crashes or hangs is replaced, and the failure goes to the probe that caused it. */
#pragma once

#include "device/handle.h"
#include "runner/passes.h"
#include "runner/plan.h"

typedef struct {
    WorkerSettings worker;
    guint32 seed;
    int workers; /* 0 to choose by the cores */
    bool check_only;
    bool omits_detail; /* nobody will read loops or listings */
    bool keeps_worker; /* as the handle's spare, with its programs, for the next call */
    /* A run that may be compared with another takes passes, and keeps its kernels' outputs. */
    PassPlan passes;
    const char *outputs_folder; /* an absolute path to keep them whole in; NULL for samples */
    /* Called between steps and a few times a second, with the number of finished jobs. */
    void (*progress)(Run *run, guint done, guint total, void *data);
    void *data;
} PoolSettings;

/* Adds the jobs' cells to the run, in the jobs' order. Sets run->complete unless interrupted. */
void pool_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings, Run *run);
