/* The table that every report opens with: kinds of work against drivers, and what to do. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* How many columns there is room for. */
enum { TERMINAL_DEVICES = 5, PAGE_DEVICES = 8 };

/* At most `most` of the devices (DeviceResults *), where that can be had by leaving out older
 * drivers, and then all but one of a vendor's CPUs and one of its GPUs. */
GPtrArray *headline_devices(const GPtrArray *devices, guint most);

/* The kinds (const char *) in the devices' rows; those that fewest compilers miss come first. */
GPtrArray *headline_kinds(const GPtrArray *devices);

/* Adds nothing where no row has a kind. */
void headline_page(Page *page, const GPtrArray *devices);
