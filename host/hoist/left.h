/* Which of hoist's findings a compiler left in its loop, read from the places in the source that
 * the loop's instructions came from. */
#pragma once

#include "probe/probe.h"

/* A sentence (char *) for each such finding in the probes' kernels, given a Run * for each target
 * with its name in `targets`. *error is also set when a file could not be searched, as without
 * libclang. */
GPtrArray *left_in_loops(const GPtrArray *probes, const char *const *option_sets,
                         const GPtrArray *runs, const GPtrArray *targets, GError **error);
