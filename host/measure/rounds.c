#include "measure/rounds.h"

#include <string.h>

#include "opencl/kernel.h"

enum { OVERHEAD_ROUNDS = 24, QUEUED_ROUNDS = 16, MOST_TURNS = QUEUED_ROUNDS * VARIANT_LIMIT * 2 };
/* Longer launches gain nothing from waiting in the queue, and would hold the device for long. */
static constexpr gint64 QUEUED_NANOSECONDS = 2000000;
/* A GPU fetches commands while it works, and with over nine queued that adds a varying microsecond
 * to each launch. Eight always hold a long one, during which the host catches up. */
enum { QUEUE_DEPTH = 8 };

typedef struct {
    guint variant;
    bool overhead;
} Turn;

typedef struct {
    Timer *timer;
    Measurement *variants;
    guint audits, disagreements;
    bool last_agreed;
    gint64 shortest;
} Batch;

static guint add_round(const Batch *batch, GRand *random, guint round, Turn *turns)
{
    const Binding *binding = batch->timer->binding;
    const guint variants = batch->timer->variants;
    g_assert(variants > 0);
    const bool has_overhead = binding->build->empty || launch_has_trips(binding->launch);
    const guint count = has_overhead && round < OVERHEAD_ROUNDS ? 2 * variants : variants;
    for (guint i = 0; i < count; i++) {
        const gint32 place = g_rand_int_range(random, 0, (gint32)i + 1);
        turns[i] = turns[place];
        turns[place] = (Turn){i % variants, i >= variants};
    }
    return count;
}

static void record(Batch *batch, Turn turn, gint64 time)
{
    Measurement *measurement = &batch->variants[turn.variant];
    g_array_append_val(turn.overhead ? measurement->overhead : measurement->samples, time);
    if (!turn.overhead)
        batch->shortest = MIN(batch->shortest, time);
}

static void compare_clocks(Batch *batch, const LaunchTimes *times)
{
    batch->last_agreed = stopwatch_agrees(&batch->timer->watch, times);
    batch->audits++;
    batch->disagreements += !batch->last_agreed;
}

static gint64 launch_sample(Timer *timer, guint variant, size_t trips)
{
    const Build *build = timer->binding->build;
    GPtrArray *unlaunched = build->unlaunched[variant];
    if (!unlaunched)
        return timer_launch(timer, build->kernels[variant], trips);
    const Kernel kernel = {unlaunched->pdata[unlaunched->len - 1], build->kernels[variant].variant};
    const bool bound = !timer_stopped(timer) && binding_bind(timer->binding, kernel, &timer->error);
    const gint64 time = bound ? timer_launch(timer, kernel, trips) : 0;
    g_ptr_array_remove_index(unlaunched, unlaunched->len - 1);
    return time;
}

static size_t trips_of(const Batch *batch, Turn turn)
{
    return turn.overhead ? 1 : (size_t)batch->variants[turn.variant].trips;
}

static void launch_one_by_one(Batch *batch, const Turn *turns, guint count)
{
    Timer *timer = batch->timer;
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        record(batch, *turn,
               turn->overhead ? timer_overhead(timer, turn->variant)
                              : launch_sample(timer, turn->variant, trips_of(batch, *turn)));
        if (!turn->overhead)
            compare_clocks(batch, &timer->last);
    }
}

/* Keeps the queue filled until all have ended, or one has failed. */
static void run_queue(const Batch *batch, const Turn *turns, guint count, Pending *launches,
                      LaunchTimes *times)
{
    Timer *timer = batch->timer;
    const Binding *binding = timer->binding;
    guint begun = 0;
    for (guint ended = 0; ended < count; ended++) {
        while (begun < MIN(count, ended + QUEUE_DEPTH) && !timer->error &&
               binding_begin(binding, binding->build->kernels[turns[begun].variant],
                             trips_of(batch, turns[begun]), &launches[begun], &timer->error))
            begun++;
        if (ended < begun)
            runtime_await(launches[ended], &times[ended], timer->error ? NULL : &timer->error);
    }
}

/* A GPU that finds its next launch waiting starts it sooner, and always equally soon. Returns
 * false, with nothing recorded, where the events then overlap. */
static bool launch_queued(Batch *batch, const Turn *turns, guint count)
{
    Timer *timer = batch->timer;
    /* An unmeasured launch goes first, and lets the host get ahead. */
    Turn queue[1 + MOST_TURNS] = {{.variant = MIN(1, timer->variants - 1)}};
    memcpy(queue + 1, turns, count * sizeof *turns);
    Pending launches[1 + MOST_TURNS] = {};
    LaunchTimes times[1 + MOST_TURNS] = {};
    run_queue(batch, queue, 1 + count, launches, times);
    if (timer->error)
        return true;
    for (guint i = 2; i <= count; i++)
        timer->overlaps |= times[i].start < times[i - 1].end;
    if (timer->overlaps)
        return false;
    /* The host sees only how long they all took. */
    LaunchTimes all = {.host = launches[count].began - launches[1].began + times[count].host};
    for (guint i = 1; i <= count; i++) {
        const gint64 time = stopwatch_read(&timer->watch, &times[i]);
        record(batch, queue[i], time);
        all.end += (cl_ulong)time;
    }
    compare_clocks(batch, &all);
    return true;
}

static bool may_queue(const Timer *timer)
{
    const Binding *binding = timer->binding;
    return timer->precise && timer->clock == CLOCK_EVENTS && !timer->overlaps &&
           !binding->behaviour.updates_any && launch_has_trips(binding->launch) &&
           timer->longest < QUEUED_NANOSECONDS;
}

void rounds_take(Timer *timer, GRand *random, Measurement variants[VARIANT_LIMIT], guint count)
{
    Batch batch = {.timer = timer, .variants = variants, .shortest = G_MAXINT64};
    const GArray *taken = variants[0].samples;
    while (taken->len < count && !timer_stopped(timer)) {
        const bool queued = may_queue(timer);
        const guint end = MIN(taken->len + (queued ? QUEUED_ROUNDS : 1), count);
        Turn turns[MOST_TURNS] = {};
        guint planned = 0;
        for (guint round = taken->len; round < end; round++)
            planned += add_round(&batch, random, round, turns + planned);
        if (!queued || !launch_queued(&batch, turns, planned))
            launch_one_by_one(&batch, turns, planned);
    }
    /* Half of one variant's launches are enough to move its median. */
    const bool suspect = !batch.last_agreed || 6 * batch.disagreements >= batch.audits;
    for (guint variant = 0; suspect && variant < timer->variants; variant++)
        timer_audit(timer, variant, (size_t)variants[variant].trips);
    stopwatch_require_precision(&timer->watch, batch.shortest);
}
