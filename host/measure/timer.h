/* Timed launches of one cell's variants. After a failed launch every later one is a no-op that
 * reads 0, so callers test timer_stopped() only where it matters. */
#pragma once

#include "measure/binding.h"
#include "measure/stopwatch.h"

typedef struct {
    Binding *binding;
    guint variants; /* how many of the launch's are timed, from the first on */
    Stopwatch watch;
    Clock clock;    /* the one that this attempt began on */
    bool precise;   /* the device is steady enough to give intervals within 1% */
    bool overlaps;  /* its events overlap when launches wait in the queue, so none may */
    gint64 longest; /* launch that calibration expects, in nanoseconds */
    GError *error;
    LaunchTimes last;
} Timer;

/* A launch failed, or the clock was changed and the attempt must start again. */
bool timer_stopped(const Timer *timer);

/* These return nanoseconds. */
gint64 timer_launch(Timer *timer, Kernel kernel, size_t trips);

gint64 timer_fastest(Timer *timer, guint variant, size_t trips, int launches);

/* The variant at one trip, or an empty kernel for a probe without trips. */
gint64 timer_overhead(Timer *timer, guint variant);

/* Repeats a launch until its event agrees with the host clock, and distrusts the events when it
 * never does. Returns the fastest time. */
gint64 timer_audit(Timer *timer, guint variant, size_t trips);
