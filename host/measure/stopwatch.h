/* Times launches with profiling events for as long as those agree with the host clock. */
#pragma once

#include "opencl/runtime.h"

typedef struct {
    Clock clock;
    const char *fault; /* what was wrong with the events, once the host clock has taken over */
    gint64 resolution; /* as the driver reports it */
    gint64 latency;    /* the least host time that any launch took */
    cl_ulong last_end;
    guint64 tick; /* divides every step seen between timestamps */
} Stopwatch;

Stopwatch stopwatch_start(size_t resolution);

/* The launch's nanoseconds. Impossible timestamps switch to the host clock. */
gint64 stopwatch_read(Stopwatch *watch, const LaunchTimes *times);

/* Whether the event accounts for most of what the host saw. Other processes can make one launch
 * fail this, but a clock that runs slow makes all fail. */
bool stopwatch_agrees(const Stopwatch *watch, const LaunchTimes *times);

/* Switches to the host clock when the events' steps are too large for launches this short. */
void stopwatch_require_precision(Stopwatch *watch, gint64 shortest);

void stopwatch_distrust(Stopwatch *watch, const char *fault);
