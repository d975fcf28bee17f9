#include "measure/stopwatch.h"

/* The two clocks may run at slightly different rates. */
static constexpr double RATE_ALLOWANCE = 1.02;
static constexpr double AGREEING_SHARE = 0.6;
static constexpr double WAKE_UP_NANOSECONDS = 20000;
enum { RESOLUTION_LIMIT = 2000, TICKS_A_LAUNCH = 50 };

Stopwatch stopwatch_start(size_t resolution)
{
    return (Stopwatch){.resolution = (gint64)MIN(resolution, RESOLUTION_LIMIT),
                       .latency = G_MAXINT64};
}

void stopwatch_distrust(Stopwatch *watch, const char *fault)
{
    if (watch->clock == CLOCK_EVENTS)
        watch->fault = fault;
    watch->clock = CLOCK_HOST;
}

static guint64 common_divisor(guint64 a, guint64 b)
{
    while (b) {
        const guint64 rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static const char *impossibility(const Stopwatch *watch, const LaunchTimes *times)
{
    if (!times->has_stamps)
        return "are not available";
    if (times->end == 0)
        return "are zero";
    if (times->end < times->start)
        return "are reversed";
    if (times->start < watch->last_end)
        return "do not advance";
    if ((double)(times->end - times->start) >
        (double)times->host * RATE_ALLOWANCE + 2 * (double)watch->resolution)
        return "are longer than the host clock allows";
    return NULL;
}

gint64 stopwatch_read(Stopwatch *watch, const LaunchTimes *times)
{
    watch->latency = MIN(watch->latency, times->host);
    const char *fault = watch->clock == CLOCK_EVENTS ? impossibility(watch, times) : NULL;
    if (fault)
        stopwatch_distrust(watch, fault);
    if (watch->clock == CLOCK_HOST)
        return times->host;

    watch->tick = common_divisor(watch->tick, times->end - times->start);
    if (watch->last_end)
        watch->tick = common_divisor(watch->tick, times->start - watch->last_end);
    watch->last_end = times->end;
    return (gint64)(times->end - times->start);
}

bool stopwatch_agrees(const Stopwatch *watch, const LaunchTimes *times)
{
    const double work = (double)times->host - 2 * (double)watch->latency - WAKE_UP_NANOSECONDS;
    return watch->clock == CLOCK_HOST ||
           (double)(times->end - times->start) >= AGREEING_SHARE * work;
}

void stopwatch_require_precision(Stopwatch *watch, gint64 shortest)
{
    if (shortest <= 0 || watch->tick > (guint64)shortest / TICKS_A_LAUNCH)
        stopwatch_distrust(watch, "are too coarse");
}
