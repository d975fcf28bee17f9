/* Turns OpenCL's status codes into errors. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

/* True for CL_SUCCESS. Otherwise sets an error that names `call` and the status: a limit of the
 * device is ERROR_UNSUPPORTED, a fault of the probe ERROR_BUILD, and the rest ERROR_DRIVER. */
bool cl_succeeded(cl_int status, const char *call, GError **error);
