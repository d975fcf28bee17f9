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

bool range_choose(const Build *build, Shape shape, Range *range, GError **error)
{
    size_t required[3] = {0};
    const bool constrained = required_group(build, required);
    if (shape == SHAPE_FIXED) {
        const Probe *probe = build->probe;
        range->dimensions = probe->dimensions;
        memcpy(range->global, probe->global, sizeof range->global);
        memcpy(range->local, constrained && !probe->local[0] ? required : probe->local,
               sizeof range->local);
        return true;
    }
    if (constrained &&
        (required[1] * required[2] > 1 || (shape == SHAPE_SINGLE && required[0] > 1)))
        return fail(error, ERROR_UNSUPPORTED,
                    "reqd_work_group_size rules out this shape; a global line gives a fixed one");

    /* A CPU gets one work-group: when several are spread over threads, the time shows how they
     * were scheduled, and identical kernels differ by tens of percent. */
    const Runtime *runtime = build->runtime;
    const bool fill = shape == SHAPE_PARALLEL && runtime->type != DEVICE_CPU;
    const size_t groups =
        fill ? CLAMP(runtime->compute_units, 1, UNITS_LIMIT) * GROUPS_EACH_UNIT : 1;
    const size_t group = shape == SHAPE_SINGLE ? 1
                         : constrained         ? required[0]
                                               : largest_group(build);
    *range = (Range){1, {groups * group}, {group}};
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
