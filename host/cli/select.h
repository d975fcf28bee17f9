/* Which of the devices found the user means. */
#pragma once

#include "cli/options.h"
#include "worker/discover.h"

/* Whether `spec` has the form "P:D". The two numbers are optional. */
bool spec_is_numbered(const char *spec, guint64 *platform, guint64 *device);

/* Whether it is no error that no device answers to `spec`. */
typedef bool Excused(const char *spec, const void *data);

/* The Subject * that --device or --all-platforms name, borrowed from the inventory; without
 * either, the first GPU or else the first device. Having no device is ERROR_MISSING. `excused` may
 * be NULL. */
GPtrArray *select_devices(const Inventory *inventory, const Options *options, Excused *excused,
                          const void *data, GError **error);

/* False, with advice on what to install, when the inventory has no device. */
bool require_a_device(const Inventory *inventory, GError **error);

/* A line (char *) for each driver or platform that failed. */
GPtrArray *driver_failures(const Inventory *inventory);
