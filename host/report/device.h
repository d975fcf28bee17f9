/* One device's results, for people. */
#pragma once

#include "format/page.h"
#include "results/index.h"

typedef struct {
    bool all_rows;      /* and not only counts and exceptions, where the rows are many */
    bool headline;      /* the table of kinds */
    bool failures_told; /* the reader has just seen why cells failed, on standard error */
} DeviceView;

/* Its name, and the warnings on its newest run. */
void device_heading_page(Page *page, const DeviceResults *device);

void device_page(Page *page, DeviceResults *device, DeviceView view);

/* Only the figures: every row's costs, resources and notes. */
void device_evidence(Page *page, const DeviceResults *device);
