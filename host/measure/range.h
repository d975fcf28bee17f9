/* The work-items that a shape stands for on one device. */
#pragma once

#include "measure/build.h"

bool range_choose(const Build *build, Shape shape, Range *range, GError **error);

size_t range_items(const Range *range);
size_t range_group(const Range *range);
