/* The platforms and devices that the ICD loader offers this process. */
#pragma once

#include <CL/cl.h>

#include "run/record.h"

/* Arrays of cl_platform_id and of cl_device_id; having none is no error. */
GArray *platform_ids(GError **error);
GArray *platform_device_ids(cl_platform_id platform, GError **error);

/* The real path of the driver library behind a platform of the ICD loader, or "". */
char *platform_library(cl_platform_id platform);

/* A query that fails gives "", or the fallback. */
char *platform_text(cl_platform_id platform, cl_platform_info query);
char *device_text(cl_device_id device, cl_device_info query);
gint64 device_number(cl_device_id device, cl_device_info query, size_t size, gint64 fallback);

/* A simulator, such as Oclgrind, claims every type. */
bool device_is_simulated(cl_device_id device);
DeviceType device_type(cl_device_id device);
/* Where it sits in the machine, whichever devices a process is shown; NULL when it does not say. */
char *device_address(cl_device_id device);
/* Who made its compiler, as Device.vendor has it. */
char *device_compiler_vendor(cl_device_id device);
Device *device_describe(cl_platform_id platform, cl_device_id id);

/* Why the loader passed over `library`, found by loading it here. NULL when it is a sound driver
 * that has no platform to offer, as when its hardware is absent. */
char *driver_load_problem(const char *library);
