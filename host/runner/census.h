/* Finds the kernels of files that are no probes. Macros and targets decide which there are, so the
 * compilers are asked. Each kernel then becomes a probe of its own, whose cells are ready. */
#pragma once

#include "runner/pool.h"

typedef struct FileCensus FileCensus;

/* Compiles each of `probes` (Probe *) that has no header on each of `handles` (DeviceHandle *), and
 * unless it is a pair puts a probe for each of its kernels in its place. */
FileCensus *census_take(GPtrArray *probes, const char *const *option_sets, const GPtrArray *handles,
                        const PoolSettings *settings);
void census_free(FileCensus *census);

/* Adds the cells that are ready to the run, and returns the jobs that are left, borrowed from
 * `jobs`. */
GArray *census_hand_over(FileCensus *census, const DeviceHandle *handle, const GArray *jobs,
                         Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileCensus, census_free)
