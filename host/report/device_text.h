/* The words for a device and for all its results, the same in every view. */
#pragma once

#include "report/rating.h"

/* A sentence (char *) for each of the device's sets of options. */
GPtrArray *device_summaries(const DeviceResults *device);

/* Sentences (char *) that a reader of any view must have on the device's newest run. */
GPtrArray *device_warnings(const DeviceResults *device);

/* For each DeviceResults *, the shortest label that tells it from the others. */
GStrv device_labels(const GPtrArray *devices);
/* "NVIDIA H100 (nvidia 580.95)" */
char *device_heading(const DeviceResults *device);
