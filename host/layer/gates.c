#include "layer/gates.h"

#include <stdlib.h>

#include "layer/events.h"
#include "layer/record.h"
#include "layer/system.h"

typedef struct Gate {
    cl_event awaited, opened;
    void (*work)(void *data, cl_int status);
    void *data;
    struct Gate *chain;
} Gate;

/* The oldest comes first. Only the keeper takes any out, and it runs while there are some. */
static Gate *closed_gates;

static Gate *gate_at(Gate *const *place)
{
    system_lock(LOCK_EVENTS);
    Gate *gate = *place;
    system_unlock(LOCK_EVENTS);
    return gate;
}

/* Returns whether other gates remain closed. */
static bool open_gate(Gate **place, cl_int stage)
{
    Gate *gate = gate_at(place);
    if (stage <= CL_COMPLETE)
        gate->work(gate->data, stage);
    next.clSetUserEventStatus(gate->opened, CL_COMPLETE);
    next.clReleaseEvent(gate->opened);
    events_release(gate->awaited);
    system_lock(LOCK_EVENTS);
    *place = gate->chain;
    const bool remain = closed_gates != NULL;
    system_unlock(LOCK_EVENTS);
    free(gate);
    return remain;
}

/* It polls. A driver may run all callbacks in one thread, where one of the application's can block
 * the layer's; and some call none for a command that a failed event ends. */
static void keep_gates(void)
{
    long waited = 0;
    for (bool remain = true; remain;) {
        /* What waits for a user event then never ends, and must not hold the exit up. */
        const bool gives_up = system_is_exiting() && events_any_unset();
        Gate **place = &closed_gates;
        cl_int stage = CL_QUEUED;
        for (Gate *gate; (gate = gate_at(place)) && (stage = events_stage(gate->awaited)) > 0;)
            place = &gate->chain;
        if (stage > CL_COMPLETE && !gives_up) {
            system_pause(&waited);
            continue;
        }
        remain = open_gate(stage > CL_COMPLETE ? &closed_gates : place, stage);
        waited = 0;
    }
}

static bool close_gate(Gate *gate)
{
    system_lock(LOCK_EVENTS);
    Gate **last = &closed_gates;
    while (*last)
        last = &(*last)->chain;
    const bool kept = closed_gates || system_start_thread(keep_gates);
    *last = kept ? gate : NULL;
    system_unlock(LOCK_EVENTS);
    return kept;
}

cl_event gate_after(cl_event event, LaunchRecord *launch, void (*work)(void *data, cl_int status),
                    void *data)
{
    cl_context context = NULL;
    next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL);
    Gate *gate = malloc(sizeof *gate);
    cl_event opened = gate ? next.clCreateUserEvent(context, NULL) : NULL;
    if (opened) {
        *gate = (Gate){event, opened, work, data, NULL};
        next.clRetainEvent(event);
        next.clRetainEvent(opened);
        if (close_gate(gate))
            return opened;
        next.clReleaseEvent(event);
        next.clReleaseEvent(opened);
        next.clReleaseEvent(opened);
    }
    record_gap(launch, GAP_DRIVER, CL_OUT_OF_RESOURCES);
    free(gate);
    return NULL;
}
