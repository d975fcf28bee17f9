/* The work-items that a shape stands for on one device. */
#pragma once

#include "measure/build.h"

/* For kernels that set no limit of their own. It calls no driver. */
Range range_usual(const Probe *probe, Shape shape, DeviceType type, size_t compute_units);

bool range_choose(const Build *build, Shape shape, Range *range, GError **error);

size_t range_items(const Range *range);
size_t range_group(const Range *range);
