/* Which of the devices found the user means. */
#pragma once

#include "cli/options.h"
#include "worker/discover.h"

/* The Subject * that --device or --all-platforms name, borrowed from the inventory; without
 * either, the first GPU or else the first device. Having no device is ERROR_MISSING. */
GPtrArray *select_devices(const Inventory *inventory, const Options *options, GError **error);

/* False, with advice on what to install, when the inventory has no device. */
bool require_a_device(const Inventory *inventory, GError **error);

/* A line (char *) for each driver or platform that failed. */
GPtrArray *driver_failures(const Inventory *inventory);
