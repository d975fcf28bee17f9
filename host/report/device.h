/* One device's results, for people. */
#pragma once

#include "format/page.h"
#include "results/index.h"

typedef enum {
    DEPTH_SUMMARY, /* each family's counts and the costliest misses, unless the rows are few */
    DEPTH_ROWS,    /* every row */
    DEPTH_COSTS,   /* every cell with its costs and resources, and no answer */
} Depth;

void device_page(Page *page, const DeviceResults *device, Depth depth);

/* A line for each group (GPtrArray of Row *) with how many of its rows have each rating. `names`
 * has a text for each group. */
Grid *table_of_counts(const char *title, const GPtrArray *names, const GPtrArray *groups);
