/* Tells why a captured source does not build on another device. */
#pragma once

#include "launch/launch.h"
#include "opencl/runtime.h"

/* An application builds for the device that it finds. So where its source fails here over an option
 * or an extension that this device lacks, this makes that error ERROR_UNSUPPORTED. */
void replay_explain_build(const Runtime *runtime, const Launch *launch, GError *error);
