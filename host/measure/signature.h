/* Checks a probe's `arg` lines against a kernel's real arguments, before a wrong one can crash it.
 */
#pragma once

#include <CL/cl.h>

#include "probe/probe.h"

bool signature_check(const Probe *probe, const char *name, cl_kernel kernel, GError **error);
