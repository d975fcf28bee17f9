#include "measure/calibrate.h"

#include <math.h>

/* Nanoseconds. Short launches mostly escape other processes' time slices; the longest is far
 * below the quickest watchdog's 640 ms. */
static constexpr double SHORTEST_LAUNCH = 100e3;
/* A GPU repeats its times so closely that less will do, if its clock ticks this often meanwhile. */
static constexpr double SHORTEST_PRECISE_LAUNCH = 75e3;
static constexpr double TICKS_OF_PRECISION = 750;
/* What it takes an idle GPU to start, which the queued launches of a round do not pay. */
static constexpr double IDLE_START = 2e3;
static constexpr double LONG_ENOUGH = 20e6;
static constexpr double LONGEST_LAUNCH = 100e6;
/* A launch lasts this many one-trip launches, and at the least the second figure. */
static constexpr double OVERHEADS_A_LAUNCH = 16;
static constexpr double FEWEST_OVERHEADS = 3;
/* The growth test looks below the timed count where twice that would last longer than this. */
static constexpr double LONGEST_TEST = 400e6;

static constexpr double OVERSHOOT = 1.1;
static constexpr double LARGEST_STEP = 16;
/* Variants within this factor of each other share one trip count. */
static constexpr double SHARING_FACTOR = 2;
/* What doubling the trips may multiply the time by, for a loop that counts as linear. */
static constexpr double LEAST_GROWTH = 1.5;
static constexpr double MOST_GROWTH = 2.8;
enum { OVERHEAD_LAUNCHES = 5, EARLY_ATTEMPTS = 5, GROWTH_ATTEMPTS = 10 };

typedef enum { GROWTH_FLAT, GROWTH_LINEAR, GROWTH_STEEP } Growth;

typedef struct {
    double overhead; /* the fastest launch at one trip */
    double slope;    /* nanoseconds a trip */
    size_t trips;
} Estimate;

/* How long a launch should last, if one of a single trip lasts `base`. */
static double target_time(const Timer *timer, double base)
{
    const double enough = MAX(LONG_ENOUGH, MIN(FEWEST_OVERHEADS * base, base + LONGEST_LAUNCH));
    if (!timer->precise || timer->clock != CLOCK_EVENTS)
        return MAX(SHORTEST_LAUNCH, MIN(OVERHEADS_A_LAUNCH * base, enough));
    const double shortest = CLAMP(TICKS_OF_PRECISION * (double)timer->watch.tick,
                                  SHORTEST_PRECISE_LAUNCH, SHORTEST_LAUNCH);
    return MAX(shortest, MIN(OVERHEADS_A_LAUNCH * (base - IDLE_START), enough));
}

/* Raises the trips until a launch is long enough. Each step is audited, since a clock that
 * stands still would otherwise lead straight into the watchdog. */
static void climb(Timer *timer, guint variant, Estimate *estimate)
{
    const double base = estimate->overhead, target = target_time(timer, base);
    const double most = (double)timer->binding->launch->max_trips;
    double trips = 1, time = base;
    while (time < target && trips < most && !timer_stopped(timer)) {
        const double work = trips > 1 ? time - base : base;
        const double step = work > 0 ? OVERSHOOT * (target - base) / work : LARGEST_STEP;
        trips = MIN(most, ceil(trips * CLAMP(step, OVERSHOOT, LARGEST_STEP)));
        time = (double)timer_audit(timer, variant, (size_t)trips);
        /* A launch that another process interrupted must not end the climb. */
        if (time >= target) {
            const double again = (double)timer_fastest(timer, variant, (size_t)trips, 1);
            time = MIN(time, again);
        }
    }
    estimate->trips = (size_t)trips;
    estimate->slope = MAX(time - base, 0) / MAX(trips - 1, 1);
}

/* Launches of like length meet the same noise, so a far cheaper variant gets more trips. It is
 * checked against the next cheapest at that count, which must not take too long either. */
static void share_counts(guint count, Estimate *estimates)
{
    if (count < 2)
        return;
    Estimate *order[VARIANT_LIMIT];
    for (guint variant = 0; variant < count; variant++) {
        guint place = variant;
        for (; place > 0 && order[place - 1]->trips < estimates[variant].trips; place--)
            order[place] = order[place - 1];
        order[place] = &estimates[variant];
    }
    const double affordable = LONGEST_LAUNCH / MAX(order[1]->slope, 1e-9);
    order[0]->trips = MAX(order[1]->trips, (size_t)MIN((double)order[0]->trips, affordable));
    for (guint i = 1; i < count; i++) {
        const double shared = (double)order[i - 1]->trips;
        if ((double)order[i]->trips * SHARING_FACTOR >= shared &&
            shared * order[i]->slope < 2 * LONGEST_LAUNCH)
            order[i]->trips = order[i - 1]->trips;
    }
}

/* Looks beyond the timed count: a driver that ends loops early shows no growth there, even when
 * its limit is only just below that count. */
static Growth test_growth(Timer *timer, guint variant, const Estimate *estimate)
{
    const bool slow =
        estimate->overhead + 2 * estimate->slope * (double)estimate->trips > LONGEST_TEST;
    const size_t more = MIN((slow ? 1 : 2) * estimate->trips, timer->binding->launch->max_trips);
    const size_t fewer = more / 2;
    const double least_work = MIN(estimate->overhead, LONG_ENOUGH);
    /* With two or three trips, the climb itself has shown the time to grow, or not. */
    if (slow && fewer <= 1)
        return estimate->slope >= least_work ? GROWTH_LINEAR : GROWTH_FLAT;
    double short_time = INFINITY, long_time = INFINITY;
    Growth growth = GROWTH_FLAT;
    for (int i = 0; i < GROWTH_ATTEMPTS && growth != GROWTH_LINEAR && fewer > 1; i++) {
        /* Only a lucky shorter launch can make a flat loop look linear, so the longer ones get
         * more chances first. Later the shorter ones catch up, lest a sound loop look flat. */
        const double at_fewer =
            (double)timer_fastest(timer, variant, fewer, i < EARLY_ATTEMPTS ? 1 : 4);
        const double at_more = (double)timer_fastest(timer, variant, more, 2);
        short_time = MIN(short_time, at_fewer);
        long_time = MIN(long_time, at_more);
        const double work = (short_time - estimate->overhead) / (double)(fewer - 1);
        const double factor = 2 * (long_time - estimate->overhead) / (double)(more - 1) / work;
        growth = short_time - estimate->overhead < least_work || !(factor >= LEAST_GROWTH)
                     ? GROWTH_FLAT
                 : factor > MOST_GROWTH ? GROWTH_STEEP
                                        : GROWTH_LINEAR;
    }
    return growth;
}

void calibrate(Timer *timer, Measurement variants[VARIANT_LIMIT])
{
    const Build *build = timer->binding->build;
    Estimate estimates[VARIANT_LIMIT] = {};

    if (!launch_has_trips(build->launch))
        return;
    const bool slow = (double)timer->binding->behaviour.one_trip > LONGEST_LAUNCH;
    const int launches = slow ? 2 : OVERHEAD_LAUNCHES;
    for (guint variant = 0; variant < build->launch->count; variant++) {
        estimates[variant].overhead = (double)timer_fastest(timer, variant, 1, launches);
        climb(timer, variant, &estimates[variant]);
    }
    share_counts(build->launch->count, estimates);

    /* Costs a trip compare across counts only when every loop is linear. */
    bool linear = true;
    size_t fewest = SIZE_MAX;
    for (guint variant = 0; variant < build->launch->count; variant++) {
        const Growth growth = test_growth(timer, variant, &estimates[variant]);
        variants[variant].flat = growth == GROWTH_FLAT;
        linear = linear && growth == GROWTH_LINEAR;
        fewest = MIN(fewest, estimates[variant].trips);
    }
    timer->longest = 0;
    for (guint variant = 0; variant < build->launch->count; variant++) {
        variants[variant].trips = (gint64)(linear ? estimates[variant].trips : fewest);
        timer->longest = MAX(timer->longest,
                             (gint64)(estimates[variant].overhead +
                                      estimates[variant].slope * (double)variants[variant].trips));
    }
}
