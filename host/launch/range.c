#include "launch/range.h"

static size_t product(const size_t *sizes, unsigned count)
{
    size_t all = 1;
    for (unsigned i = 0; i < count; i++)
        all *= sizes[i] ? sizes[i] : 1;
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
