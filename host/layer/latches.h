/* Holds an application's commands back until the layer has stored what they would overwrite, where
 * it may not wait for that itself. */
#pragma once

#include "layer/layer.h"
#include "layer/ledger.h"

/* Returns a user event that completes after `work` has run, which it does in a thread of the
 * layer's once `event` has ended. If that cannot be, `launch` gets a gap. */
cl_event latch_after(cl_event event, LaunchRecord *launch, void (*work)(void *data, cl_int status),
                     void *data);
