/* Reads a launch's memory, through the application's own queue, into files of the spool. */
#pragma once

#include "layer/memory.h"

/* A stretch of one argument's memory. A region's parts follow each other and make up the whole. */
typedef struct {
    Memory memory;
    uint64_t skip; /* the bytes at its start that earlier parts cover */
    uint32_t region;
} Part;

typedef struct {
    cl_uint count;
    const cl_event *events;
} WaitList;

/* Where it is safe to wait, the memory is stored when this returns NULL. Otherwise it returns an
 * event that completes once it is. Failures go to `launch`. */
cl_event snapshot_take(LaunchRecord *launch, Moment moment, const Part *parts, size_t count,
                       cl_command_queue queue, WaitList after);
