/* clprobe's own kernel, for probes without trips. Those cannot show the launch overhead, or that
 * the driver runs loops to their end; this one shows both. */
#pragma once

#include "opencl/runtime.h"

typedef struct Idle Idle;

Idle *idle_new(const Runtime *runtime, GError **error);
void idle_free(Idle *idle);

/* A launch that does nothing. */
bool idle_launch(const Idle *idle, const Range *range, LaunchTimes *times, GError **error);

/* Runs a long loop, and sets *whole to whether every iteration happened. */
bool idle_try_long_loop(const Idle *idle, const Range *range, bool *whole, GError **error);
