/* Writes a probe's header for a kernel, with a `?` for each thing that only its user can know. */
#pragma once

#include "source/kernels.h"

/* The whole probe file. `path` and `options` are printed as they are, so they must be right from
 * the probe's folder. A kernel that no probe can launch is ERROR_INPUT. */
char *draft_probe(const SourceKernel *kernel, const char *path, const char *options,
                  GError **error);

/* What follows the name in the arg line of a value of that type, such as "float4 ?". */
char *draft_value(const SourceType *type);
