/* Checks a probe's `arg` lines against a kernel's real arguments, before a wrong one can crash it.
 */
#pragma once

#include <CL/cl.h>

#include "launch/launch.h"

bool signature_check(const Launch *launch, const Variant *variant, cl_kernel kernel,
                     GError **error);
