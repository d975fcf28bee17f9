/* Checks a probe's `arg` lines against a kernel's real arguments, before a wrong one can crash it.
 */
#pragma once

#include "launch/launch.h"
#include "opencl/runtime.h"

bool signature_check(const Runtime *runtime, const Launch *launch, const Variant *variant,
                     cl_kernel kernel, GError **error);
