/* clprobe's own kernel, for probes without trips. Those cannot show the launch overhead, or that
 * the driver runs loops to their end; this one shows both. */
#pragma once

#include "opencl/runtime.h"

typedef struct EmptyKernel EmptyKernel;

EmptyKernel *empty_kernel_new(const Runtime *runtime, GError **error);
void empty_kernel_free(EmptyKernel *empty);

/* A launch that does nothing. */
bool empty_kernel_launch(const EmptyKernel *empty, const Range *range, LaunchTimes *times,
                         GError **error);

/* Runs a long loop, and sets *whole to whether every iteration happened. */
bool empty_kernel_try_long_loop(const EmptyKernel *empty, const Range *range, bool *whole,
                                GError **error);
