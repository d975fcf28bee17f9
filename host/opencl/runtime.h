/* One open device: its context, its profiling queue, and launches on it. */
#pragma once

#include <CL/cl.h>

#include "launch/range.h"
#include "run/record.h"

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    DeviceType type;
    GStrv extensions;
    size_t group_width; /* the most work-items in the first dimension of a group */
    size_t compute_units, timer_resolution;
    size_t local_bytes, global_bytes;
    size_t buffer_limit, buffer_alignment; /* in bytes; the second is for sub-buffers */
    bool simulated, has_images, has_linker;
} Runtime;

/* The indices are positions in platform_ids() and platform_device_ids(). Unless `device_count` is
 * 0, the platform must still have that many devices. */
Runtime *runtime_open(guint platform, guint device, guint device_count, GError **error);
void runtime_close(Runtime *runtime);
bool runtime_has_extension(const Runtime *runtime, const char *name);

typedef struct {
    gint64 host; /* nanoseconds from enqueue to completion */
    bool has_stamps;
    cl_ulong start, end; /* the event's, as the driver gave them */
} LaunchTimes;

typedef struct {
    cl_event event;
    gint64 began;
} Pending;

/* Every launch that begins must be awaited. */
bool runtime_begin(const Runtime *runtime, cl_kernel kernel, const Range *range, Pending *launch,
                   GError **error);
bool runtime_await(Pending launch, LaunchTimes *times, GError **error);

/* Both at once. */
bool runtime_launch(const Runtime *runtime, cl_kernel kernel, const Range *range,
                    LaunchTimes *times, GError **error);
