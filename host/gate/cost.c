#include "gate/cost.h"

#include <math.h>

#include "stats/stats.h"

const char *const cost_unit_names[] = {"ns/trip", "ns/launch", "instructions/trip", "bytes", NULL};

/* Busy threads for each 100 cores. */
enum { LOADED = 30 };
/* A thread that shares its core with a busy one runs at half speed, at the worst. */
static constexpr double SHARED_CORE = 2;
/* Nanoseconds. Among shorter launches on one thread, some are never interrupted. */
static constexpr double TIME_SLICE = 5e5;
/* On a quiet CPU the worst of single passes lay this far above the worst best of four. */
static constexpr double BURST = 1.5;
/* Nanoseconds by which starting a launch varies between processes, with and without threads. */
static constexpr double HOST_JITTER = 5000;
static constexpr double DEVICE_JITTER = 1000;
/* A launch of fewer such steps is called short. */
static constexpr double SHORT_JITTERS = 20;
/* A launch at one trip is mostly its start, so it must grow by this many. */
static constexpr double OUTSIDE_JITTERS = 4;
/* Register allocation and the way a loop is closed move a count by this much. */
static constexpr double INCIDENTAL_INSTRUCTIONS = 1;

bool cell_shares_cores(const Run *run, const Cell *cell)
{
    return cell->evidence == EVIDENCE_TIMING &&
           (run->device.type == DEVICE_CPU || cell->clock == CLOCK_HOST);
}

bool cell_was_loaded(const Run *run, const Cell *cell)
{
    return cell_shares_cores(run, cell) && cell->load >= LOADED;
}

static bool grows_with_trips(const Measurement *variant)
{
    return variant->trips > 0 && !variant->flat;
}

CostUnit cost_unit_of(const Cell *a, const Cell *b, Role role)
{
    const Measurement *one = &a->variants[role], *other = &b->variants[role];
    if (a->evidence == EVIDENCE_CODE)
        return one->loop_work > 0 || other->loop_work > 0 ? UNIT_INSTRUCTIONS : UNIT_BYTES;
    return grows_with_trips(one) || grows_with_trips(other) ? UNIT_TRIP : UNIT_LAUNCH;
}

static Cost no_cost(const char *why)
{
    return (Cost){NAN, NAN, NAN, NAN, 0, why};
}

static Cost code_cost(const Measurement *variant, CostUnit unit)
{
    const double size = (double)variant->resources.code_bytes, work = variant->loop_work;
    if (unit == UNIT_BYTES)
        return size > 0 ? (Cost){size, size, size, 0, 0, "there is no loop, and size is not speed"}
                        : no_cost("no loop was found");
    if (!(work > 0))
        return no_cost("no loop was found");
    if (variant->loop_guessed)
        return (Cost){work,
                      work,
                      work,
                      0,
                      INCIDENTAL_INSTRUCTIONS,
                      "it depends on how often a loop runs, which the code does not show"};
    return (Cost){work, work, work, work, INCIDENTAL_INSTRUCTIONS, NULL};
}

/* The time that is `rank`th from the least, or else the greatest. NAN where there is none. */
static double ranked(const GArray *times, guint rank)
{
    if (times->len == 0)
        return NAN;
    g_autofree double *sorted = g_new(double, times->len);
    for (guint i = 0; i < times->len; i++)
        sorted[i] = MAX((double)g_array_index(times, gint64, i), 1);
    stats_median(sorted, times->len); /* sorts them */
    return sorted[MIN(rank, times->len) - 1];
}

/* What a kernel's launches took, in nanoseconds. */
typedef struct {
    double best[2]; /* its two best passes */
    double overhead;
} Launches;

/* On a GPU each pass tries another place in memory, and more tries find luckier places. So of
 * twelve passes the third and the sixth stand for the two best of the usual four. A run of format 1
 * took no passes, so its fastest launch stands for one. */
static Launches launches_of(const Run *run, const Cell *cell, const Measurement *variant)
{
    const GArray *passes = variant->passes;
    if (passes->len == 0) {
        const double fastest = ranked(variant->samples, 1);
        return (Launches){{fastest, fastest}, fmax(ranked(variant->overhead, 1), 0)};
    }
    const guint rank = cell_shares_cores(run, cell) ? 1 : MAX(passes->len / GPU_PASSES, 1);
    return (Launches){{ranked(passes, rank), ranked(passes, 2 * rank)},
                      (double)variant->least_overhead};
}

static bool is_one_group(const Cell *cell)
{
    bool one = cell->local->len == cell->global->len;
    for (guint i = 0; one && i < cell->global->len; i++)
        one = g_array_index(cell->global, gint64, i) == g_array_index(cell->local, gint64, i);
    return one;
}

static void allow_for_noise(const Run *run, const Cell *cell, const Measurement *variant,
                            double launch, Cost *cost)
{
    if (cell_was_loaded(run, cell)) {
        const bool took_turns = launch > TIME_SLICE || !is_one_group(cell);
        const double factor = SHARED_CORE * (took_turns ? 1 + (double)cell->load / 100 : 1);
        cost->least /= factor;
        cost->proven /= factor;
        cost->doubt = "the machine was busy";
    } else if (cell_shares_cores(run, cell) && variant->passes->len < 2) {
        cost->proven /= BURST;
        cost->doubt = "it was timed in one pass, which a burst of noise may have slowed";
    }
}

static Cost launch_cost(const Run *run, const Cell *cell, Launches launches)
{
    const double least = launches.best[0] - (cell->clock == CLOCK_HOST ? launches.overhead : 0);
    const double jitter = cell_shares_cores(run, cell) ? HOST_JITTER : DEVICE_JITTER;
    const bool is_short = least < SHORT_JITTERS * jitter || cell->clock == CLOCK_HOST;
    return (Cost){
        launches.best[0],   launches.best[1],
        MAX(least, 0),      MAX(least - jitter, 0),
        (double)cell->tick, is_short ? "the launch is too short to tell from its overhead" : NULL};
}

/* The launch at one trip is taken off, as it is for a verdict. */
static Cost trip_cost(const Cell *cell, const Measurement *variant, Launches launches)
{
    const double trips = (double)MAX(variant->trips, 1), *best = launches.best;
    if (variant->flat)
        return (Cost){
            best[0] / trips, best[1] / trips, 0, 0, 0, "the time does not grow with trips"};
    const double off = trips > 1 && launches.overhead < best[0] ? launches.overhead : 0;
    const double counted = off > 0 ? trips - 1 : trips, value = (best[0] - off) / counted;
    return (Cost){value, (best[1] - off) / counted, value, value, (double)cell->tick / trips, NULL};
}

Cost cost_of(const Run *run, const Cell *cell, Role role, CostUnit unit)
{
    const Measurement *variant = &cell->variants[role];
    if (cell->evidence == EVIDENCE_CODE)
        return code_cost(variant, unit);
    if (variant->samples->len == 0)
        return no_cost(cell->doubt ? cell->doubt : "it was not timed");
    const Launches launches = launches_of(run, cell, variant);
    Cost cost =
        unit == UNIT_LAUNCH ? launch_cost(run, cell, launches) : trip_cost(cell, variant, launches);
    allow_for_noise(run, cell, variant, launches.best[0], &cost);
    return cost;
}

Cost cost_outside_loop(const Run *run, const Cell *cell, Role role)
{
    const Measurement *variant = &cell->variants[role];
    const guint count = variant->overhead->len;
    if (count == 0 || cell->clock == CLOCK_HOST)
        return no_cost(NULL);
    g_autofree double *times = g_new(double, count);
    for (guint i = 0; i < count; i++)
        times[i] = MAX((double)g_array_index(variant->overhead, gint64, i), 1);
    const double least = MAX(launches_of(run, cell, variant).overhead, 1);
    const double jitter = cell_shares_cores(run, cell) ? HOST_JITTER : DEVICE_JITTER;
    Cost cost = {least, stats_median(times, count), least, least, OUTSIDE_JITTERS * jitter, NULL};
    allow_for_noise(run, cell, variant, least, &cost);
    return cost;
}
