/* Which of the devices found the user means. */
#pragma once

#include "device/discover.h"

/* --device, as a NULL-ended list, and --all-platforms. */
typedef struct {
    const char *const *specs;
    bool all;
} DeviceChoice;

/* Whether `spec` has the form "P:D". The two numbers are optional. */
bool spec_is_numbered(const char *spec, guint64 *platform, guint64 *device);

/* The DeviceHandle * that --device or --all-platforms name, borrowed from the inventory; without
 * either, the first GPU or else the first device. Having no device is ERROR_MISSING. It is no error
 * that nothing answers to a name in `may_lack`, which may be NULL. */
GPtrArray *select_devices(const Inventory *inventory, DeviceChoice choice,
                          const char *const *may_lack, GError **error);

/* False, with advice on what to install, when the inventory has no device. */
bool require_a_device(const Inventory *inventory, GError **error);

/* A line (char *) for each driver or platform that failed. */
GPtrArray *driver_failures(const Inventory *inventory);
