#include "layer/events.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "layer/objects.h"
#include "layer/queues.h"
#include "layer/system.h"

static atomic_long unset_user_events, disguised_events;
static atomic_bool never_wait;

bool events_may_wait(void)
{
    return !never_wait && unset_user_events <= 0;
}

void events_never_wait(void)
{
    never_wait = true;
}

/* Polls, so that it can give up: another thread may make a user event at any time, and a kernel
 * may be spinning until the host writes to memory. */
cl_int events_wait(cl_event event)
{
    long waited = 0;
    while (events_may_wait()) {
        cl_int stage = CL_QUEUED;
        const cl_int status = next.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                                  sizeof stage, &stage, NULL);
        if (status != CL_SUCCESS || stage < CL_COMPLETE)
            return status ? status : stage;
        if (stage == CL_COMPLETE) /* only a wait makes the command's writes visible */
            return next.clWaitForEvents(1, &event);
        if (!system_pause(&waited))
            events_never_wait();
    }
    return CL_QUEUED;
}

typedef struct Gate {
    cl_event event;
    void (*work)(void *data, cl_int status);
    void *data;
    struct Gate *chain;
} Gate;

static Gate *closed_gates;

/* Takes `gate` off the list, or any one for NULL. Returns its event, if it was still there. */
static cl_event take_gate(const Gate *gate)
{
    system_lock(LOCK_GATES);
    Gate **place = &closed_gates;
    while (gate && *place && *place != gate)
        place = &(*place)->chain;
    cl_event event = *place ? (*place)->event : NULL;
    if (*place)
        *place = (*place)->chain;
    system_unlock(LOCK_GATES);
    return event;
}

static bool open_gate(const Gate *gate)
{
    cl_event event = take_gate(gate);
    if (event) {
        next.clSetUserEventStatus(event, CL_COMPLETE);
        next.clReleaseEvent(event);
    }
    return event;
}

static void CL_CALLBACK on_ended(cl_event event, cl_int status, void *data)
{
    (void)event;
    Gate *gate = data;
    gate->work(gate->data, status);
    open_gate(gate);
    free(gate);
}

cl_event events_gate(cl_event event, void (*work)(void *data, cl_int status), void *data)
{
    cl_context context = NULL;
    next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL);
    Gate *gate = malloc(sizeof *gate);
    cl_event opened = gate ? next.clCreateUserEvent(context, NULL) : NULL;
    if (!opened) {
        free(gate);
        return NULL;
    }
    next.clRetainEvent(opened);
    system_lock(LOCK_GATES);
    *gate = (Gate){opened, work, data, closed_gates};
    closed_gates = gate;
    system_unlock(LOCK_GATES);
    if (next.clSetEventCallback(event, CL_COMPLETE, on_ended, gate) == CL_SUCCESS)
        return opened;
    open_gate(gate);
    free(gate);
    next.clReleaseEvent(opened);
    return NULL;
}

static cl_event create_user_event(cl_context context, cl_int *status)
{
    cl_event event = next.clCreateUserEvent(context, status);
    unset_user_events += event != NULL;
    return event;
}

/* Some drivers call no callback for the commands that a failed event ends. */
static cl_int set_user_event(cl_event event, cl_int stage)
{
    const cl_int status = next.clSetUserEventStatus(event, stage);
    unset_user_events -= status == CL_SUCCESS;
    while (status == CL_SUCCESS && stage < 0 && open_gate(NULL))
        continue;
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
