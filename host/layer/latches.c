#include "layer/latches.h"

#include <stdlib.h>

#include "layer/events.h"
#include "layer/record.h"
#include "layer/system.h"

typedef struct Latch {
    cl_event awaited, opened;
    void (*work)(void *data, cl_int status);
    void *data;
    struct Latch *chain;
} Latch;

/* The oldest comes first. Only the keeper takes any out, and it runs while there are some. */
static Latch *closed_latches;

static Latch *latch_at(Latch *const *place)
{
    system_lock(LOCK_EVENTS);
    Latch *latch = *place;
    system_unlock(LOCK_EVENTS);
    return latch;
}

/* Returns whether other latches remain closed. */
static bool open_latch(Latch **place, cl_int stage)
{
    Latch *latch = latch_at(place);
    if (stage <= CL_COMPLETE)
        latch->work(latch->data, stage);
    next.clSetUserEventStatus(latch->opened, CL_COMPLETE);
    next.clReleaseEvent(latch->opened);
    events_release(latch->awaited);
    system_lock(LOCK_EVENTS);
    *place = latch->chain;
    const bool remain = closed_latches != NULL;
    system_unlock(LOCK_EVENTS);
    free(latch);
    return remain;
}

/* It polls. A driver may run all callbacks in one thread, where one of the application's can block
 * the layer's; and some call none for a command that a failed event ends. */
static void keep_latches(void)
{
    long waited = 0;
    for (bool remain = true; remain;) {
        /* What waits for a user event then never ends, and must not hold the exit up. */
        const bool gives_up = system_is_exiting() && events_any_unset();
        Latch **place = &closed_latches;
        cl_int stage = CL_QUEUED;
        for (Latch *latch; (latch = latch_at(place)) && (stage = events_stage(latch->awaited)) > 0;)
            place = &latch->chain;
        if (stage > CL_COMPLETE && !gives_up) {
            system_pause(&waited);
            continue;
        }
        remain = open_latch(stage > CL_COMPLETE ? &closed_latches : place, stage);
        waited = 0;
    }
}

static bool close_latch(Latch *latch)
{
    system_lock(LOCK_EVENTS);
    Latch **last = &closed_latches;
    while (*last)
        last = &(*last)->chain;
    const bool kept = closed_latches || system_start_thread(keep_latches);
    *last = kept ? latch : NULL;
    system_unlock(LOCK_EVENTS);
    return kept;
}

cl_event latch_after(cl_event event, LaunchRecord *launch, void (*work)(void *data, cl_int status),
                     void *data)
{
    cl_context context = NULL;
    next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL);
    Latch *latch = malloc(sizeof *latch);
    cl_event opened = latch ? next.clCreateUserEvent(context, NULL) : NULL;
    if (opened) {
        *latch = (Latch){event, opened, work, data, NULL};
        next.clRetainEvent(event);
        next.clRetainEvent(opened);
        if (close_latch(latch))
            return opened;
        next.clReleaseEvent(event);
        next.clReleaseEvent(opened);
        next.clReleaseEvent(opened);
    }
    record_gap(launch, GAP_DRIVER, CL_OUT_OF_RESOURCES);
    free(latch);
    return NULL;
}
