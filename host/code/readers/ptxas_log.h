/* Registers and spills from what ptxas prints, which NVIDIA's driver puts in the build log. */
#pragma once

#include "run/record.h"

/* Fills in what the log says of the kernel, and leaves the rest alone. */
void ptxas_log_read(const char *log, const char *kernel, Resources *resources);
