#include "measure/range.h"

#include <string.h>

#include "base/error.h"
#include "opencl/kernel.h"

enum { PARALLEL_GROUP = 256, GROUPS_EACH_UNIT = 4, UNITS_LIMIT = 4096 };

static bool required_group(const Build *build, size_t local[3])
{
    for (Role role = 0; role < build->roles; role++)
        if (kernel_required_group(build->runtime, build->kernels[role], local))
            return true;
    return false;
}

static size_t largest_group(const Build *build)
{
    size_t group = PARALLEL_GROUP;
    for (Role role = 0; role < build->roles; role++) {
        const size_t limit = kernel_group_limit(build->runtime, build->kernels[role]);
        while (group > limit)
            group /= 2;
    }
    return group;
}

Range range_usual(const Probe *probe, Shape shape, DeviceType type, size_t compute_units)
{
    if (shape == SHAPE_SINGLE)
        return (Range){1, {1}, {1}};
    if (shape == SHAPE_FIXED) {
        Range range = {.dimensions = probe->dimensions};
        memcpy(range.global, probe->global, sizeof range.global);
        memcpy(range.local, probe->local, sizeof range.local);
        return range;
    }
    /* A CPU gets one work-group: when several are spread over threads, the time shows how they
     * were scheduled, and identical kernels differ by tens of percent. */
    const size_t groups =
        type == DEVICE_CPU ? 1 : CLAMP(compute_units, 1, UNITS_LIMIT) * GROUPS_EACH_UNIT;
    return (Range){1, {groups * PARALLEL_GROUP}, {PARALLEL_GROUP}};
}

bool range_choose(const Build *build, Shape shape, Range *range, GError **error)
{
    size_t required[3] = {0};
    const bool constrained = required_group(build, required);
    *range = range_usual(build->probe, shape, build->runtime->type, build->runtime->compute_units);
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

static size_t product(const size_t *sizes, unsigned count)
{
    size_t all = 1;
    for (unsigned i = 0; i < count; i++)
        all *= MAX(sizes[i], 1);
    return all;
}

size_t range_items(const Range *range)
{
    return product(range->global, range->dimensions);
}

size_t range_group(const Range *range)
{
    return product(range->local, range->dimensions);
}
