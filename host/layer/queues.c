#include "layer/queues.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "layer/events.h"
#include "layer/objects.h"
#include "layer/system.h"
#include "layer/timing.h"

enum { PROPERTIES_LIMIT = 32 };

/* Never removed, since its events may outlive it. */
typedef struct {
    bool hides_profiling;
    size_t asked_count; /* with the 0 that ends them */
    cl_queue_properties asked[PROPERTIES_LIMIT];
} Queue;

typedef struct Live {
    cl_command_queue handle;
    unsigned references;
    struct Live *chain;
} Live;

static Live *live_queues;
static atomic_bool any_on_device;

static Queue *track(cl_command_queue handle, bool hides_profiling)
{
    Live *live = handle ? malloc(sizeof *live) : NULL;
    if (live) {
        system_lock(LOCK_QUEUES);
        *live = (Live){handle, 1, live_queues};
        live_queues = live;
        system_unlock(LOCK_QUEUES);
    }
    Queue *queue = object_add(handle, OBJECT_QUEUE, sizeof *queue);
    if (queue)
        queue->hides_profiling = hides_profiling;
    return queue;
}

static cl_command_queue create(cl_context context, cl_device_id device,
                               cl_command_queue_properties properties, cl_int *status)
{
    cl_command_queue handle =
        next.clCreateCommandQueue(context, device, properties | CL_QUEUE_PROFILING_ENABLE, status);
    track(handle, !(properties & CL_QUEUE_PROFILING_ENABLE));
    return handle;
}

static cl_command_queue create_with(cl_context context, cl_device_id device,
                                    const cl_queue_properties *asked, cl_int *status)
{
    cl_queue_properties changed[PROPERTIES_LIMIT + 2] = {CL_QUEUE_PROPERTIES};
    size_t count = 0, others = 2;
    for (; asked && asked[count] && count + 2 < PROPERTIES_LIMIT; count += 2) {
        const size_t place = asked[count] == CL_QUEUE_PROPERTIES ? 0 : (others += 2) - 2;
        memcpy(&changed[place], &asked[count], 2 * sizeof *asked);
    }
    if (changed[1] & CL_QUEUE_ON_DEVICE)
        any_on_device = true;
    if (changed[1] & CL_QUEUE_ON_DEVICE || (asked && asked[count]))
        return next.clCreateCommandQueueWithProperties(context, device, asked, status);
    const bool hides = !(changed[1] & CL_QUEUE_PROFILING_ENABLE);
    changed[1] |= CL_QUEUE_PROFILING_ENABLE;
    cl_command_queue handle =
        next.clCreateCommandQueueWithProperties(context, device, hides ? changed : asked, status);
    Queue *queue = track(handle, hides);
    if (queue && asked) {
        queue->asked_count = count + 1;
        memcpy(queue->asked, asked, count * sizeof *asked);
    }
    return handle;
}

static void count_reference(cl_command_queue handle, bool retained)
{
    system_lock(LOCK_QUEUES);
    Live **place = &live_queues;
    while (*place && (*place)->handle != handle)
        place = &(*place)->chain;
    Live *live = *place;
    if (live && retained) {
        live->references++;
    } else if (live && --live->references == 0) {
        *place = live->chain;
        free(live);
    }
    system_unlock(LOCK_QUEUES);
}

static cl_int retain(cl_command_queue handle)
{
    count_reference(handle, true);
    return next.clRetainCommandQueue(handle);
}

static cl_int release(cl_command_queue handle)
{
    timing_collect(); /* the events that it holds would keep the queue alive */
    count_reference(handle, false);
    return next.clReleaseCommandQueue(handle);
}

static cl_int get_info(cl_command_queue handle, cl_command_queue_info name, size_t size,
                       void *value, size_t *size_ret)
{
    const Queue *queue = object_find(handle, OBJECT_QUEUE);
    const bool hides = queue && queue->hides_profiling;
    if (hides && name == CL_QUEUE_PROPERTIES_ARRAY &&
        next.clGetCommandQueueInfo(handle, name, 0, NULL, &(size_t){}) == CL_SUCCESS) {
        const size_t needed = queue->asked_count * sizeof *queue->asked;
        if (value && size < needed)
            return CL_INVALID_VALUE;
        if (value)
            memcpy(value, queue->asked, needed);
        if (size_ret)
            *size_ret = needed;
        return CL_SUCCESS;
    }
    const cl_int status = next.clGetCommandQueueInfo(handle, name, size, value, size_ret);
    if (hides && name == CL_QUEUE_PROPERTIES && value && status == CL_SUCCESS)
        *(cl_command_queue_properties *)value &= ~(cl_bitfield)CL_QUEUE_PROFILING_ENABLE;
    return status;
}

bool queue_hides_profiling(cl_command_queue handle)
{
    const Queue *queue = object_find(handle, OBJECT_QUEUE);
    return queue && queue->hides_profiling;
}

bool queues_any_on_device(void)
{
    return any_on_device;
}

bool queues_may_overtake(cl_command_queue handle)
{
    cl_command_queue_properties properties = 0;
    next.clGetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    system_lock(LOCK_QUEUES);
    const bool several = live_queues && live_queues->chain;
    system_unlock(LOCK_QUEUES);
    return several || properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

/* All are flushed before any is waited for, since one may depend on another. */
void queues_drain(void)
{
    if (!events_may_wait())
        return;
    size_t count = 0;
    system_lock(LOCK_QUEUES);
    for (const Live *live = live_queues; live; live = live->chain)
        count++;
    struct {
        cl_command_queue queue;
        cl_event marker;
    } *all = calloc(count + 1, sizeof *all);
    count = 0;
    for (const Live *live = live_queues; all && live; live = live->chain)
        if (next.clRetainCommandQueue(live->handle) == CL_SUCCESS)
            all[count++].queue = live->handle;
    system_unlock(LOCK_QUEUES);

    for (size_t i = 0; i < count; i++) {
        next.clEnqueueMarkerWithWaitList(all[i].queue, 0, NULL, &all[i].marker);
        next.clFlush(all[i].queue);
    }
    for (size_t i = 0; i < count; i++) {
        if (all[i].marker) {
            events_wait(all[i].marker);
            next.clReleaseEvent(all[i].marker);
        }
        next.clReleaseCommandQueue(all[i].queue);
    }
    free(all);
}

void hook_queues(cl_icd_dispatch *table)
{
    table->clCreateCommandQueue = create;
    table->clCreateCommandQueueWithProperties = create_with;
    table->clRetainCommandQueue = retain;
    table->clReleaseCommandQueue = release;
    table->clGetCommandQueueInfo = get_info;
}
