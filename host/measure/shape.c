#include "measure/shape.h"

#include <string.h>

#include "base/error.h"
#include "opencl/kernel.h"

enum { PARALLEL_GROUP = 256, GROUPS_EACH_UNIT = 4, UNITS_LIMIT = 4096 };

/* Even in vectors of 16, a group of such work-items would take seconds for each launch. */
static constexpr gint64 SLOWEST_SERIAL_TRIP = 100000000;

static bool required_group(const Build *build, size_t local[3])
{
    for (guint variant = 0; variant < build->launch->count; variant++)
        if (kernel_required_group(build->runtime, build->kernels[variant].handle, local))
            return true;
    return false;
}

static size_t largest_group(const Build *build)
{
    size_t group = PARALLEL_GROUP;
    for (guint variant = 0; variant < build->launch->count; variant++) {
        const size_t limit = MIN(kernel_group_limit(build->runtime, build->kernels[variant].handle),
                                 build->runtime->group_width);
        while (group > MAX(limit, 1))
            group /= 2;
    }
    return group;
}

Range shape_usual_range(const Launch *launch, Shape shape, DeviceType type, size_t compute_units)
{
    if (shape == SHAPE_SINGLE)
        return (Range){1, {1}, {1}, {}};
    if (shape == SHAPE_FIXED)
        return launch->range;
    /* A CPU gets one work-group: when several are spread over threads, the time shows how they
     * were scheduled, and identical kernels differ by tens of percent. */
    const size_t groups =
        type == DEVICE_CPU ? 1 : CLAMP(compute_units, 1, UNITS_LIMIT) * GROUPS_EACH_UNIT;
    return (Range){1, {groups * PARALLEL_GROUP}, {PARALLEL_GROUP}, {}};
}

bool shape_choose_range(const Build *build, Shape shape, Range *range, GError **error)
{
    size_t required[3] = {};
    const bool constrained = required_group(build, required);
    *range = shape_usual_range(build->launch, shape, build->runtime->type,
                               build->runtime->compute_units);
    if (shape == SHAPE_FIXED) {
        if (constrained && !range->local[0])
            memcpy(range->local, required, sizeof range->local);
        return true;
    }
    if (constrained &&
        (required[1] * required[2] > 1 || (shape == SHAPE_SINGLE && required[0] > 1)))
        return fail(error, ERROR_UNSUPPORTED,
                    "reqd_work_group_size rules out this shape; a global line gives a fixed one");
    if (shape == SHAPE_PARALLEL) {
        range->local[0] = constrained ? required[0] : largest_group(build);
        range->global[0] = range->global[0] / PARALLEL_GROUP * range->local[0];
    }
    return true;
}

bool shape_check_parallel(const Runtime *runtime, gint64 one_trip, GError **error)
{
    return runtime->type != DEVICE_CPU || runtime->simulated || one_trip < SLOWEST_SERIAL_TRIP ||
           fail(error, ERROR_UNSUPPORTED,
                "one trip of one work-item takes %.2g s, and a core runs the %d of a launch in "
                "turn; give a trip less work",
                (double)one_trip * 1e-9, PARALLEL_GROUP);
}
