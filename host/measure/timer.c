#include "measure/timer.h"

/* Enough that a busy machine, which delays single launches, does not get a sound clock blamed. */
enum { AUDIT_LAUNCHES = 60, AUDIT_FEWEST = 2 };
static constexpr gint64 AUDIT_NANOSECONDS = 500000000;
/* Waking a driver's threads can take longer than a short launch, but not than one of this length.
 */
static constexpr gint64 UNMISTAKABLE_NANOSECONDS = 4000000;
/* On a busy machine every launch may wait that long for a core. Such a wait does not grow with the
 * trips, so the host's time must be seen to, unless one more step would come near a watchdog. */
static constexpr gint64 LAST_STEP_NANOSECONDS = 50000000;
enum { AUDIT_GROWTH = 8, SEEN_GROWTH = 4 };

bool timer_stopped(const Timer *timer)
{
    return timer->error || timer->watch.clock != timer->clock;
}

gint64 timer_launch(Timer *timer, Kernel kernel, size_t trips)
{
    if (timer_stopped(timer) ||
        !binding_launch(timer->binding, kernel, trips, &timer->last, &timer->error))
        return 0;
    return stopwatch_read(&timer->watch, &timer->last);
}

gint64 timer_fastest(Timer *timer, guint variant, size_t trips, int launches)
{
    gint64 fastest = G_MAXINT64;
    for (int i = 0; i < launches; i++) {
        const gint64 time = timer_launch(timer, timer->binding->build->kernels[variant], trips);
        fastest = MIN(fastest, time);
    }
    return fastest;
}

gint64 timer_overhead(Timer *timer, guint variant)
{
    const Build *build = timer->binding->build;
    if (!build->empty)
        return timer_fastest(timer, variant, 1, 1);
    if (timer_stopped(timer) ||
        !empty_kernel_launch(build->empty, &timer->binding->range, &timer->last, &timer->error))
        return 0;
    return stopwatch_read(&timer->watch, &timer->last);
}

typedef struct {
    gint64 event, host;
} Fastest;

static bool finds_agreement(Timer *timer, guint variant, size_t trips, Fastest *fastest)
{
    *fastest = (Fastest){G_MAXINT64, G_MAXINT64};
    gint64 spent = 0;
    for (int i = 0; i < AUDIT_FEWEST || (i < AUDIT_LAUNCHES && spent < AUDIT_NANOSECONDS); i++) {
        const gint64 time = timer_fastest(timer, variant, trips, 1);
        *fastest = (Fastest){MIN(fastest->event, time), MIN(fastest->host, timer->last.host)};
        spent += timer->last.host;
        if (timer_stopped(timer) || stopwatch_agrees(&timer->watch, &timer->last))
            return true;
    }
    return false;
}

gint64 timer_audit(Timer *timer, guint variant, size_t trips)
{
    Fastest asked;
    bool agreed = finds_agreement(timer, variant, trips, &asked);
    const size_t most = timer->binding->launch->max_trips / AUDIT_GROWTH;
    const gint64 enough =
        CLAMP(SEEN_GROWTH * asked.host, UNMISTAKABLE_NANOSECONDS, LAST_STEP_NANOSECONDS);
    for (Fastest longer = asked; !agreed && longer.host < enough && trips > 0 && trips <= most;)
        agreed = finds_agreement(timer, variant, trips *= AUDIT_GROWTH, &longer);
    if (!agreed)
        stopwatch_distrust(&timer->watch, "are far shorter than the host clock shows");
    return asked.event;
}
