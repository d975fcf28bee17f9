/* The work-items of a launch. */
#pragma once

#include <stddef.h>

typedef struct {
    unsigned dimensions;
    size_t global[3];
    size_t local[3]; /* all 0 when the driver chooses */
    size_t offset[3];
} Range;

/* The work-items in all, and in one group; 1 where the range does not say. */
size_t range_items(const Range *range);
size_t range_group(const Range *range);
