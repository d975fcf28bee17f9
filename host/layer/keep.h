/* Records one launch in full: its arguments, and its memory before and after. */
#pragma once

#include "layer/kernels.h"
#include "layer/snapshot.h"

/* A call of clEnqueueNDRangeKernel or clEnqueueTask. */
typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    bool task;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    WaitList after;
} Call;

cl_int call_forward(const Call *call, cl_event *event);

/* Forwards the call between two snapshots. On success sets *launched to the launch's own event, and
 * *stored to one that ends with the second snapshot, or to NULL if that is over already. */
cl_int keep_launch(LaunchRecord *launch, const Kernel *kernel, const Call *call, cl_event *launched,
                   cl_event *stored);
