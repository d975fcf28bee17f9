#include "layer/events.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "layer/objects.h"
#include "layer/queues.h"
#include "layer/system.h"

static atomic_long unset_user_events, disguised_events;
static atomic_bool never_wait;

bool events_any_unset(void)
{
    return unset_user_events > 0;
}

bool events_may_wait(void)
{
    return !never_wait && !events_any_unset();
}

void events_never_wait(void)
{
    never_wait = true;
}

cl_int events_stage(cl_event event)
{
    cl_int stage = CL_QUEUED;
    const cl_int status =
        next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof stage, &stage, NULL);
    if (status != CL_SUCCESS)
        return status;
    /* Only a wait makes the command's writes visible. */
    return stage == CL_COMPLETE ? next.clWaitForEvents(1, &event) : stage;
}

/* Polls, so that it can give up: another thread may make a user event at any time, and a kernel
 * may be spinning until the host writes to memory. */
cl_int events_wait(cl_event event)
{
    long waited = 0;
    while (events_may_wait()) {
        const cl_int stage = events_stage(event);
        if (stage <= CL_COMPLETE)
            return stage;
        if (!system_pause(&waited))
            events_never_wait();
    }
    return CL_QUEUED;
}

typedef struct Held {
    cl_event event;
    struct Held *chain;
} Held;

static Held *held_events;

void events_release(cl_event event)
{
    Held *held = events_any_unset() ? malloc(sizeof *held) : NULL;
    if (!held) {
        next.clReleaseEvent(event);
        return;
    }
    system_lock(LOCK_EVENTS);
    *held = (Held){event, held_events};
    held_events = held;
    system_unlock(LOCK_EVENTS);
}

static void release_held_events(void)
{
    system_lock(LOCK_EVENTS);
    Held *held = held_events;
    held_events = NULL;
    system_unlock(LOCK_EVENTS);
    for (Held *rest; held; held = rest) {
        rest = held->chain;
        next.clReleaseEvent(held->event);
        free(held);
    }
}

static cl_event create_user_event(cl_context context, cl_int *status)
{
    cl_event event = next.clCreateUserEvent(context, status);
    unset_user_events += event != NULL;
    return event;
}

static cl_int set_user_event(cl_event event, cl_int stage)
{
    const cl_int status = next.clSetUserEventStatus(event, stage);
    if (status == CL_SUCCESS && --unset_user_events == 0)
        release_held_events();
    return status;
}

/* The application's code then runs in the driver's threads, where it may launch kernels, or wait
 * for a lock that a launching thread holds. */
static cl_int set_callback(cl_event event, cl_int stage,
                           void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *data)
{
    events_never_wait();
    return next.clSetEventCallback(event, stage, notify, data);
}

static cl_int enqueue_native(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                             void *args, size_t size, cl_uint count, const cl_mem *memory,
                             const void **places, cl_uint wait_count, const cl_event *wait_list,
                             cl_event *event)
{
    events_never_wait();
    return next.clEnqueueNativeKernel(queue, function, args, size, count, memory, places,
                                      wait_count, wait_list, event);
}

void events_disguise(cl_event marker, cl_event launch)
{
    cl_event *disguise = object_add(marker, OBJECT_EVENT, sizeof(cl_event));
    if (disguise) {
        *disguise = launch;
        disguised_events++;
    } else {
        next.clReleaseEvent(launch);
    }
}

static cl_event *disguise_of(cl_event event)
{
    return disguised_events ? object_find(event, OBJECT_EVENT) : NULL;
}

static cl_int retain(cl_event event)
{
    cl_event *disguise = disguise_of(event);
    if (disguise)
        object_retain(disguise);
    return next.clRetainEvent(event);
}

static cl_int release(cl_event event)
{
    cl_event *disguise = disguise_of(event);
    if (disguise && object_release(disguise)) {
        next.clReleaseEvent(*disguise);
        object_remove(disguise);
        disguised_events--;
    }
    return next.clReleaseEvent(event);
}

static cl_int get_info(cl_event event, cl_event_info name, size_t size, void *value,
                       size_t *size_ret)
{
    const cl_event *disguise = name == CL_EVENT_COMMAND_TYPE ? disguise_of(event) : NULL;
    return next.clGetEventInfo(disguise ? *disguise : event, name, size, value, size_ret);
}

static cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value,
                                 size_t *size_ret)
{
    cl_command_queue queue = NULL;
    next.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL);
    if (queue_hides_profiling(queue))
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    const cl_event *disguise = disguise_of(event);
    return next.clGetEventProfilingInfo(disguise ? *disguise : event, name, size, value, size_ret);
}

void hook_events(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event;
    table->clSetEventCallback = set_callback;
    table->clEnqueueNativeKernel = enqueue_native;
    table->clRetainEvent = retain;
    table->clReleaseEvent = release;
    table->clGetEventInfo = get_info;
    table->clGetEventProfilingInfo = get_profiling_info;
}
