#include "measure/calibrate.h"

#include <math.h>

/* Nanoseconds. Short launches mostly escape other processes' time slices; the longest is far
 * below the quickest watchdog's 640 ms. */
static const double SHORTEST_LAUNCH = 100e3;

static const double LONG_ENOUGH = 20e6;
static const double LONGEST_LAUNCH = 100e6;
/* A launch lasts this many one-trip launches, and at the least the second figure. */
static const double OVERHEADS_A_LAUNCH = 16;
static const double FEWEST_OVERHEADS = 3;
static const double LARGEST_STEP = 16;
/* Variants within this factor of each other share one trip count. */
static const double SHARING_FACTOR = 2;
/* What doubling the trips may multiply the time by, for a loop that counts as linear. */
static const double LEAST_GROWTH = 1.5;
static const double MOST_GROWTH = 2.8;
enum { OVERHEAD_LAUNCHES = 5, EARLY_ATTEMPTS = 5, GROWTH_ATTEMPTS = 10 };

typedef enum { GROWTH_FLAT, GROWTH_LINEAR, GROWTH_STEEP } Growth;

typedef struct {
    double overhead; /* the fastest launch at one trip */
    double slope;    /* nanoseconds a trip */
    size_t trips;
} Estimate;

/* Raises the trips until a launch is long enough. Each step is audited, since a clock that
 * stands still would otherwise lead straight into the watchdog. */
static void climb(Timer *timer, Role role, Estimate *estimate)
{
    const double base = estimate->overhead;

    const double target = MAX(
        SHORTEST_LAUNCH, MIN(OVERHEADS_A_LAUNCH * base, MAX(LONG_ENOUGH, FEWEST_OVERHEADS * base)));
    const double most = (double)timer->binding->build->probe->max_trips;
    double trips = 1, time = base;
    while (time < target && trips < most && !timer_stopped(timer)) {
        const double work = trips > 1 ? time - base : base;
        const double step = work > 0 ? 1.1 * (target - base) / work : LARGEST_STEP;
        trips = MIN(most, ceil(trips * CLAMP(step, 1.25, LARGEST_STEP)));
        time = (double)timer_audit(timer, role, (size_t)trips);
        /* A launch that another process interrupted must not end the climb. */
        if (time >= target && time < LONGEST_LAUNCH) {
            const double again = (double)timer_fastest(timer, role, (size_t)trips, 1);
            time = MIN(time, again);
        }
    }
    estimate->trips = (size_t)trips;
    estimate->slope = MAX(time - base, 0) / MAX(trips - 1, 1);
}

/* Launches of like length meet the same noise, so a far cheaper variant gets more trips. It is
 * checked against the next cheapest at that count, which must not take too long either. */
static void share_counts(Role roles, Estimate *estimates)
{
    g_assert(roles > ROLE_HAND);
    Estimate *order[ROLE_COUNT];
    for (Role role = 0; role < roles; role++) {
        Role place = role;
        for (; place > 0 && order[place - 1]->trips < estimates[role].trips; place--)
            order[place] = order[place - 1];
        order[place] = &estimates[role];
    }
    const double affordable = LONGEST_LAUNCH / MAX(order[1]->slope, 1e-9);
    order[0]->trips = MAX(order[1]->trips, (size_t)MIN((double)order[0]->trips, affordable));
    for (Role i = 1; i < roles; i++) {
        const double shared = (double)order[i - 1]->trips;
        if ((double)order[i]->trips * SHARING_FACTOR >= shared &&
            shared * order[i]->slope < 2 * LONGEST_LAUNCH)
            order[i]->trips = order[i - 1]->trips;
    }
}

/* Looks beyond the timed count: a driver that ends loops early shows no growth there, even when
 * its limit is only just below that count. */
static Growth test_growth(Timer *timer, Role role, const Estimate *estimate)
{
    const size_t more = MIN(2 * estimate->trips, timer->binding->build->probe->max_trips);
    const size_t fewer = more / 2;
    double short_time = INFINITY, long_time = INFINITY;
    Growth growth = GROWTH_FLAT;
    for (int i = 0; i < GROWTH_ATTEMPTS && growth != GROWTH_LINEAR && fewer > 1; i++) {
        /* Only a lucky shorter launch can make a flat loop look linear, so the longer ones get
         * more chances first. Later the shorter ones catch up, lest a sound loop look flat. */
        const double at_fewer =
            (double)timer_fastest(timer, role, fewer, i < EARLY_ATTEMPTS ? 1 : 4);
        const double at_more = (double)timer_fastest(timer, role, more, 2);
        short_time = MIN(short_time, at_fewer);
        long_time = MIN(long_time, at_more);
        const double work = (short_time - estimate->overhead) / (double)(fewer - 1);
        const double factor = 2 * (long_time - estimate->overhead) / (double)(more - 1) / work;
        growth = short_time < 2 * estimate->overhead || !(factor >= LEAST_GROWTH) ? GROWTH_FLAT
                 : factor > MOST_GROWTH                                           ? GROWTH_STEEP
                                                                                  : GROWTH_LINEAR;
    }
    return growth;
}

void calibrate(Timer *timer, Measurement variants[ROLE_COUNT])
{
    const Build *build = timer->binding->build;
    Estimate estimates[ROLE_COUNT] = {0};

    if (build->empty)
        return;
    for (Role role = 0; role < build->roles; role++) {
        estimates[role].overhead = (double)timer_fastest(timer, role, 1, OVERHEAD_LAUNCHES);
        climb(timer, role, &estimates[role]);
    }
    share_counts(build->roles, estimates);

    /* Costs a trip compare across counts only when every loop is linear. */
    bool linear = true;
    size_t fewest = SIZE_MAX;
    for (Role role = 0; role < build->roles; role++) {
        const Growth growth = test_growth(timer, role, &estimates[role]);
        variants[role].flat = growth == GROWTH_FLAT;
        linear = linear && growth == GROWTH_LINEAR;
        fewest = MIN(fewest, estimates[role].trips);
    }
    timer->longest = 0;
    for (Role role = 0; role < build->roles; role++) {
        variants[role].trips = (gint64)(linear ? estimates[role].trips : fewest);
        timer->longest =
            MAX(timer->longest, (gint64)(estimates[role].overhead +
                                         estimates[role].slope * (double)variants[role].trips));
    }
}
