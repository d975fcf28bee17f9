/* The plain sentence that a table comes down to. */
#pragma once

#include "results/index.h"

/* A sentence (char *) for each of the device's sets of options. */
GPtrArray *device_summaries(const DeviceResults *device);
