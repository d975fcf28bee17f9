#include "measure/measure.h"

#include "base/text.h"
#include "measure/calibrate.h"
#include "measure/check.h"
#include "measure/rounds.h"
#include "measure/shape.h"
#include "opencl/kernel.h"

/* A settled verdict is sampled on for a narrower interval, where that is in reach and cheap. */
static constexpr double WANTED_SPREAD = 0.01;
static constexpr double REACHABLE_SPREAD = 0.06;
static constexpr double REFINING_SECONDS = 0.016;
static constexpr double RESCUING_SECONDS = 0.05;

enum { SINGLE_ROUNDS = 3 };
static constexpr double SINGLE_SECONDS = 0.1;

static constexpr double EARLIER_TRIPS_FACTOR = 2;

/* A pass keeps the better of two rounds, since the first finds the caches cold and either may be
 * disturbed. A launch of this many nanoseconds hardly feels that. */
enum { PASS_ROUNDS = 2, LONG_LAUNCH = 10000000 };
static constexpr double WARMING_SECONDS = 0.02;

void measure_describe_launch(const Build *build, const Range *range, Cell *cell)
{
    for (unsigned i = 0; i < range->dimensions; i++) {
        const gint64 global = (gint64)range->global[i], local = (gint64)range->local[i];
        g_array_append_val(cell->global, global);
        if (local)
            g_array_append_val(cell->local, local);
    }
    for (guint i = 0; i < build->launch->count; i++)
        cell->variants[i].kernel = g_strdup(build->launch->variants[i].kernel);
}

void measure_describe(const Binding *binding, Cell *cell)
{
    measure_describe_launch(binding->build, &binding->range, cell);
    if (binding->behaviour.changes_nothing)
        cell->note = g_strdup("the launch changed no buffer");
    else if (*binding->behaviour.remark)
        cell->note = g_strdup(binding->behaviour.remark);
    cell->partly_checked = binding->behaviour.partly_checked;
    cell->order_excused = binding->behaviour.order_excused;
    const Build *build = binding->build;
    for (guint variant = 0; variant < build->launch->count; variant++) {
        kernel_record_resources(build->runtime, build->kernels[variant].handle,
                                &cell->variants[variant]);
    }
}

static bool needs_more(const Timer *timer, const Sampling *sampling, const Cell *cell, double spent)
{
    /* The next look takes two and a half times as long, and must leave time for others. */
    if (timer_stopped(timer) || launch_times_first_launch(timer->binding->launch) ||
        5 * spent > sampling->seconds)
        return false;
    double spread = 0;
    if (!sampling->settled(cell, &spread))
        return true;
    if (!timer->precise || spread <= WANTED_SPREAD)
        return false;
    /* The first look's interval spans all of its rounds, so one disturbed round spoils it. */
    if (spread >= REACHABLE_SPREAD)
        return cell->variants[0].samples->len == FIRST_ROUNDS && spent < RESCUING_SECONDS;
    return spent < REFINING_SECONDS;
}

static void sample(Timer *timer, const Sampling *sampling, Cell *cell)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(sampling->seed);
    g_autoptr(GTimer) elapsed = g_timer_new();
    /* A single kernel has no ratio to be sure of, so a slow one is not launched ten times. */
    for (guint rounds = SINGLE_ROUNDS; timer->binding->launch->count == 1 && rounds < FIRST_ROUNDS;
         rounds++) {
        rounds_take(timer, random, cell->variants, rounds);
        cell->tick = timer->clock == CLOCK_EVENTS ? (gint64)timer->watch.tick : 0;
        if (g_timer_elapsed(elapsed, NULL) > SINGLE_SECONDS)
            return;
    }
    for (size_t look = 0; look < G_N_ELEMENTS(LOOKS); look++) {
        rounds_take(timer, random, cell->variants, LOOKS[look]);
        cell->tick = timer->clock == CLOCK_EVENTS ? (gint64)timer->watch.tick : 0;
        if (!needs_more(timer, sampling, cell, g_timer_elapsed(elapsed, NULL)))
            return;
    }
}

static void keep_earlier_trips(const Sampling *sampling, guint count, Measurement *variants)
{
    const gint64 *earlier = sampling->earlier_trips;
    for (guint i = 0; i < count; i++) {
        const double change = (double)earlier[i] / (double)variants[i].trips;
        /* Calibration gives variants one count when their costs compare at no other. */
        const bool parts_them =
            i > 0 && variants[i].trips == variants[0].trips && earlier[i] != earlier[0];
        if (parts_them || !(change >= 1 / EARLIER_TRIPS_FACTOR && change <= EARLIER_TRIPS_FACTOR))
            return;
    }
    for (guint i = 0; i < count; i++)
        variants[i].trips = earlier[i];
}

static void forget_samples(Measurement *variants, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_array_set_size(variants[i].samples, 0);
        g_array_set_size(variants[i].overhead, 0);
    }
}

static void attempt(Timer *timer, const Sampling *sampling, Cell *cell)
{
    const Build *build = timer->binding->build;
    cell->clock = timer->clock = timer->watch.clock;
    forget_samples(cell->variants, build->launch->count);
    calibrate(timer, cell->variants);
    keep_earlier_trips(sampling, build->launch->count, cell->variants);

    size_t trips[VARIANT_LIMIT] = {};
    for (guint variant = 0; variant < build->launch->count; variant++)
        trips[variant] = (size_t)cell->variants[variant].trips;
    if (!timer_stopped(timer) &&
        (!launch_has_trips(build->launch) || check_timed(timer->binding, trips, &timer->error)))
        sample(timer, sampling, cell);
}

static Timer timer_for(Binding *binding, guint variants)
{
    const Runtime *runtime = binding->build->runtime;
    return (Timer){.binding = binding,
                   .variants = variants,
                   .watch = stopwatch_start(runtime->timer_resolution),
                   .precise = runtime->type != DEVICE_CPU};
}

bool measure_cell(Binding *binding, const Sampling *sampling, Cell *cell, GError **error)
{
    bool whole = true;
    if (binding->build->empty &&
        !empty_kernel_try_long_loop(binding->build->empty, &binding->range, &whole, error))
        return false;
    if (!whole) {
        cell->doubt =
            g_strdup("the driver cuts long loops short, and a probe without trips cannot "
                     "show whether it did so here; make the loop's count a trips argument");
        return true;
    }

    const Runtime *runtime = binding->build->runtime;
    Timer timer = timer_for(binding, binding->launch->count);
    cell->serial = runtime->type == DEVICE_CPU && range_items(&binding->range) > 1;
    if (launch_times_first_launch(binding->launch))
        stopwatch_distrust(&timer.watch, "leave out what a first launch costs");
    do
        attempt(&timer, sampling, cell);
    while (!timer.error && timer_stopped(&timer));

    if (timer.error) {
        g_propagate_error(error, timer.error);
        return false;
    }
    if (timer.watch.fault)
        text_take(&cell->note, g_strconcat(cell->note ? cell->note : "", cell->note ? "; " : "",
                                           "timed on the host clock: the event timestamps ",
                                           timer.watch.fault, NULL));
    return true;
}

/* A CPU's threads often wake on one core, and take turns there. So a pass of several work-groups
 * goes on for a while, and keeps the launch that was spread best. */
static bool runs_on_threads(const Binding *binding)
{
    const Range *range = &binding->range;
    return binding->build->runtime->type == DEVICE_CPU &&
           range_items(range) > (range->local[0] ? range_group(range) : 1);
}

static void keep_fastest(Measurement *variants, guint count)
{
    for (guint i = 0; i < count; i++) {
        GArray *samples = variants[i].samples;
        for (guint k = 1; k < samples->len; k++)
            g_array_index(samples, gint64, 0) =
                MIN(g_array_index(samples, gint64, 0), g_array_index(samples, gint64, k));
        g_array_set_size(samples, MIN(samples->len, 1));
    }
}

bool measure_pass(Binding *binding, const PassSampling *sampling, Cell *pass, GError **error)
{
    Timer timer = timer_for(binding, sampling->variants);
    timer.clock = timer.watch.clock = pass->clock;
    timer.watch.tick = (guint64)sampling->tick;
    timer.longest = sampling->longest;
    g_autoptr(GRand) random = g_rand_new_with_seed(sampling->seed);
    g_autoptr(GTimer) elapsed = g_timer_new();
    const bool has_threads = runs_on_threads(binding);
    do {
        if (!has_threads)
            forget_samples(pass->variants, timer.variants);
        const guint more = sampling->longest < LONG_LAUNCH ? PASS_ROUNDS : 1;
        rounds_take(&timer, random, pass->variants, pass->variants[0].samples->len + more);
    } while ((sampling->rested || has_threads) && !timer_stopped(&timer) &&
             g_timer_elapsed(elapsed, NULL) < WARMING_SECONDS);
    if (has_threads)
        keep_fastest(pass->variants, timer.variants);
    if (timer.error) {
        g_propagate_error(error, timer.error);
        return false;
    }
    if (timer_stopped(&timer))
        forget_samples(pass->variants, timer.variants);
    return true;
}
