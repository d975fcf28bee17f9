/* Counts and times every launch, and chooses those to keep. */
#include <string.h>

#include "layer/events.h"
#include "layer/keep.h"
#include "layer/objects.h"
#include "layer/record.h"
#include "layer/system.h"
#include "layer/timing.h"

/* A solver may launch one kernel in thousands of sizes. Past this many, a size counts as new only
 * when its number of work-items has a new power of two. */
enum { EXACT_SHAPES = 32 };

/* While one thread keeps a launch, the others launch nothing that could change its memory. */
static atomic_int launching;
static atomic_bool keeping;
static thread_local int depth; /* above 1 when the driver runs a callback within our call */

static void take_turn(bool keep)
{
    long waited = 0;
    if (depth++ > 0)
        return;
    if (keep) {
        while (atomic_exchange(&keeping, true) && system_pause(&waited))
            continue;
        while (launching > 0 && system_pause(&waited))
            continue;
        return;
    }
    launching++;
    for (bool patient = true; patient && keeping; launching++) {
        launching--;
        patient = system_pause(&waited);
    }
}

static void end_turn(bool keep)
{
    if (--depth > 0)
        return;
    if (keep)
        keeping = false;
    else
        launching--;
}

static RangeRecord range_of(const Call *call)
{
    RangeRecord range = {.dimensions = call->dimensions};
    for (cl_uint i = 0; i < call->dimensions; i++) {
        range.global[i] = call->global[i];
        range.local[i] = call->local ? call->local[i] : 0;
        range.offset[i] = call->offset ? call->offset[i] : 0;
    }
    return range;
}

static uint64_t items_of(const RangeRecord *range)
{
    uint64_t items = 1;
    for (uint64_t i = 0; i < range->dimensions; i++)
        items *= range->global[i];
    return items;
}

static bool has_sizes(const ShapeRecord *shape, const RangeRecord *range)
{
    return memcmp(shape->range.global, range->global, sizeof range->global) == 0 &&
           memcmp(shape->range.local, range->local, sizeof range->local) == 0;
}

static ShapeRecord *shape_of(KernelRecord *kernel, const RangeRecord *range)
{
    const uint64_t index = (uint64_t)(kernel - ledger->kernels);
    const uint64_t exact[] = {index,           range->global[0], range->global[1], range->global[2],
                              range->local[0], range->local[1],  range->local[2]};
    const Lookup lookup = kernel->shapes < EXACT_SHAPES ? FIND_OR_ADD : FIND;
    bool added = false;
    ShapeRecord *shape =
        RECORD_ROW(ledger->shapes, record_hash(exact, sizeof exact), lookup, &added);
    const bool pooled = !shape;
    if (pooled) {
        const uint64_t rough[] = {index, (uint64_t)__builtin_clzll(items_of(range))};
        shape = RECORD_ROW(ledger->shapes, record_hash(rough, sizeof rough), FIND_OR_ADD, &added);
    }
    if (added) {
        shape->kernel = (uint32_t)index;
        shape->range = *range;
        shape->pooled = pooled;
        kernel->shapes++;
        ledger->shapes_in_use[ledger->shape_count++] = (uint32_t)(shape - ledger->shapes);
    }
    return shape;
}

static bool is_wanted(const Kernel *kernel, ShapeRecord *shape, uint64_t number)
{
    const LedgerSettings *settings = &ledger->settings;
    if (!kernel->chosen || ledger->closed)
        return false;
    if (settings->number_count == 0)
        return !shape->kept && !atomic_exchange(&shape->kept, true);
    for (uint32_t i = 0; i < settings->number_count; i++)
        if (number >= settings->numbers[i].first && number <= settings->numbers[i].last)
            return true;
    return false;
}

static LaunchRecord *new_launch(const ShapeRecord *shape, uint64_t number, const RangeRecord *range)
{
    const uint32_t index = ledger->launch_count++;
    if (index >= LEDGER_LAUNCHES)
        return NULL;
    LaunchRecord *launch = &ledger->launches[index];
    launch->shape = (uint32_t)(shape - ledger->shapes);
    launch->number = number;
    launch->range = *range;
    return launch;
}

/* Whatever waits for the launch must wait for its snapshot too, or it could change the memory. */
static void hand_over(cl_event launched, cl_event stored, cl_event *event)
{
    if (event) {
        *event = stored ? stored : launched;
        if (stored)
            events_disguise(stored, launched);
        return;
    }
    next.clReleaseEvent(launched);
    if (stored)
        events_release(stored);
}

static cl_int observe(const Call *call, cl_event *event)
{
    if (call->dimensions < 1 || call->dimensions > 3 || !call->global)
        return call_forward(call, event);
    const RangeRecord range = range_of(call);
    if (items_of(&range) == 0)
        return call_forward(call, event);
    Kernel *kernel = object_find(call->kernel, OBJECT_KERNEL);
    KernelRecord *record = kernel ? kernel_note_launch(kernel) : NULL;
    ShapeRecord *shape = record ? kernel->last_shape : NULL;
    if (record && !(shape && has_sizes(shape, &range)))
        kernel->last_shape = shape = shape_of(record, &range);
    if (!shape) {
        const cl_int status = call_forward(call, event);
        ledger->unrecorded += status == CL_SUCCESS;
        return status;
    }

    const bool numbered = ledger->settings.number_count > 0;
    const uint64_t earlier = shape->launches++, number = numbered ? ++record->launches : 0;
    const bool wanted = is_wanted(kernel, shape, number);
    LaunchRecord *launch = wanted ? new_launch(shape, number, &range) : NULL;
    const uint64_t weight = launch ? 1 : timing_weight(shape, earlier);
    cl_event launched = NULL, stored = NULL;
    take_turn(launch);
    const cl_int status = launch ? keep_launch(launch, kernel, call, &launched, &stored)
                                 : call_forward(call, weight ? &launched : event);
    end_turn(launch);
    if (status != CL_SUCCESS) {
        record->launches -= numbered;
        shape->launches--;
        if (wanted)
            shape->kept = false;
    } else if (weight) {
        if (launch)
            timing_add_surely(launched, shape);
        else
            timing_add(launched, shape, weight);
        hand_over(launched, stored, event);
    }
    return status;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            cl_uint count, const cl_event *events, cl_event *event)
{
    return observe(
        &(Call){queue, kernel, false, dimensions, offset, global, local, {count, events}}, event);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                           const cl_event *events, cl_event *event)
{
    static const size_t one = 1;
    return observe(&(Call){queue, kernel, true, 1, NULL, &one, &one, {count, events}}, event);
}

void hook_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue_range;
    table->clEnqueueTask = enqueue_task;
}
