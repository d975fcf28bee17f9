/* The work-items that a shape stands for on one device. */
#pragma once

#include "measure/build.h"
#include "run/record.h"

/* For kernels that set no limit of their own. It calls no driver. */
Range shape_usual_range(const Launch *launch, Shape shape, DeviceType type, size_t compute_units);

bool shape_choose_range(const Build *build, Shape shape, Range *range, GError **error);

/* Refuses many work-items where the time of one trip of one, in nanoseconds, rules them out. */
bool shape_check_parallel(const Runtime *runtime, gint64 one_trip, GError **error);
