/* Why a machine that has a GPU may offer no OpenCL device. */
#pragma once

#include <glib.h>

/* A line for each likely cause that shows in the registered drivers, the environment and
 * `dev`, the folder of device files. It ends with a line end, and is never empty. */
char *advice_on_missing_devices(const char *dev);
