#include "layer/timing.h"

#include "layer/record.h"
#include "layer/system.h"

enum {
    /* Timing a launch costs a microsecond or two, so short ones are sampled. */
    ALWAYS_TIMED_LAUNCHES = 16,
    ALWAYS_TIMED_NANOSECONDS = 100000,
    SAMPLED_ONE_IN = 256,
    PENDING_LIMIT = 4096,
};

typedef struct {
    cl_event event;
    ShapeRecord *shape;
    uint64_t weight;
} Pending;

/* A ring, since a callback for each would cost 0.7 ms on NVIDIA's driver. */
static Pending pending[PENDING_LIMIT];
static _Atomic uint64_t added, collected;

/* The draw is by a hash, so that it cannot fall in step with the application's own cycle. */
uint64_t timing_weight(const ShapeRecord *shape, uint64_t earlier)
{
    const uint64_t timed = shape->timed;
    if (earlier < ALWAYS_TIMED_LAUNCHES ||
        (timed && shape->nanoseconds >= timed * ALWAYS_TIMED_NANOSECONDS))
        return 1;
    return record_hash(&earlier, sizeof earlier) % SAMPLED_ONE_IN == 0 ? SAMPLED_ONE_IN : 0;
}

static bool has_ended(cl_event event)
{
    cl_int stage = CL_COMPLETE;
    next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof stage, &stage, NULL);
    return stage <= CL_COMPLETE;
}

static void read_time(Pending launch)
{
    cl_ulong start = 0, end = 0;
    if (next.clGetEventProfilingInfo(launch.event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                     NULL) == CL_SUCCESS &&
        next.clGetEventProfilingInfo(launch.event, CL_PROFILING_COMMAND_END, sizeof end, &end,
                                     NULL) == CL_SUCCESS &&
        end >= start) {
        launch.shape->nanoseconds += launch.weight * (end - start);
        launch.shape->timed += launch.weight;
    }
    next.clReleaseEvent(launch.event);
}

void timing_collect(void)
{
    static atomic_bool collecting;
    if (collected == added || atomic_exchange(&collecting, true))
        return;
    for (; collected < added && has_ended(pending[collected % PENDING_LIMIT].event); collected++)
        read_time(pending[collected % PENDING_LIMIT]);
    collecting = false;
}

void timing_add(cl_event launch, ShapeRecord *shape, uint64_t weight)
{
    timing_collect();
    next.clRetainEvent(launch);
    system_lock(LOCK_EVENTS);
    const bool fits = added - collected < PENDING_LIMIT;
    if (fits) {
        pending[added % PENDING_LIMIT] = (Pending){launch, shape, weight};
        added++;
    }
    system_unlock(LOCK_EVENTS);
    if (!fits)
        next.clReleaseEvent(launch);
}

static void CL_CALLBACK on_ended(cl_event launch, cl_int, void *shape)
{
    read_time((Pending){launch, shape, 1});
}

void timing_add_surely(cl_event launch, ShapeRecord *shape)
{
    next.clRetainEvent(launch);
    if (has_ended(launch))
        on_ended(launch, CL_COMPLETE, shape);
    else if (next.clSetEventCallback(launch, CL_COMPLETE, on_ended, shape) != CL_SUCCESS)
        next.clReleaseEvent(launch);
}

static cl_int then_collect(cl_int status)
{
    timing_collect();
    return status;
}

static cl_int finish(cl_command_queue queue)
{
    return then_collect(next.clFinish(queue));
}

static cl_int wait_for(cl_uint count, const cl_event *events)
{
    return then_collect(next.clWaitForEvents(count, events));
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *bytes, cl_uint count, const cl_event *events,
                          cl_event *event)
{
    return then_collect(next.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, bytes,
                                                 count, events, event));
}

void hook_timing(cl_icd_dispatch *table)
{
    table->clFinish = finish;
    table->clWaitForEvents = wait_for;
    table->clEnqueueReadBuffer = read_buffer;
}
