#include "measure/timer.h"

/* Enough that a busy machine, which delays single launches, does not get a sound clock blamed. */
enum { AUDIT_LAUNCHES = 60, AUDIT_FEWEST = 2 };
static const gint64 AUDIT_NANOSECONDS = 500000000;

bool timer_stopped(const Timer *timer)
{
    return timer->error || timer->watch.clock != timer->clock;
}

gint64 timer_launch(Timer *timer, cl_kernel kernel, size_t trips)
{
    if (timer_stopped(timer) || !rig_launch(timer->rig, kernel, trips, &timer->last, &timer->error))
        return 0;
    return stopwatch_read(&timer->watch, &timer->last);
}

static gint64 launch_idle(Timer *timer)
{
    const Build *build = timer->rig->build;
    if (timer_stopped(timer) ||
        !idle_launch(build->idle, &timer->rig->range, &timer->last, &timer->error))
        return 0;
    return stopwatch_read(&timer->watch, &timer->last);
}

gint64 timer_fastest(Timer *timer, Role role, size_t trips, int launches)
{
    gint64 fastest = G_MAXINT64;
    for (int i = 0; i < launches; i++) {
        const gint64 time = timer_launch(timer, timer->rig->build->kernels[role], trips);
        fastest = MIN(fastest, time);
    }
    return fastest;
}

void timer_take_baselines(Timer *timer, Variant variants[ROLE_COUNT], guint count)
{
    const Build *build = timer->rig->build;
    while (variants[ROLE_PLAIN].baseline->len < count) {
        for (Role role = 0; role < build->roles; role++) {
            const gint64 time = build->idle ? launch_idle(timer) : timer_fastest(timer, role, 1, 1);
            g_array_append_val(variants[role].baseline, time);
        }
    }
}

gint64 timer_audit(Timer *timer, Role role, size_t trips)
{
    gint64 fastest = G_MAXINT64, spent = 0;
    for (int i = 0; i < AUDIT_FEWEST || (i < AUDIT_LAUNCHES && spent < AUDIT_NANOSECONDS); i++) {
        const gint64 time = timer_fastest(timer, role, trips, 1);
        fastest = MIN(fastest, time);
        spent += timer->last.host;
        if (timer_stopped(timer) || stopwatch_agrees(&timer->watch, &timer->last))
            return fastest;
    }
    stopwatch_distrust(&timer->watch, "are far shorter than the host clock shows");
    return fastest;
}
