/* Decides when the layer may wait for a command. It may not while a command can depend on
 * something that the application has yet to do, such as setting a user event. */
#pragma once

#include <stdbool.h>

#include "layer/layer.h"
#include "layer/ledger.h"

bool events_may_wait(void);
void events_never_wait(void);

/* The status of a flushed command once it has ended, which is CL_COMPLETE or an error; or a later
 * stage's, above 0, when it is not safe to wait for that. */
cl_int events_wait(cl_event event);

/* Returns a user event that completes after `work` has run, which it does in a thread of the
 * driver's once `event` has ended. If that cannot be, `launch` gets a gap. */
cl_event events_gate(cl_event event, LaunchRecord *launch, void (*work)(void *data, cl_int status),
                     void *data);

/* Releases an event of the layer's own commands once no user event can fail any more. PoCL crashes
 * when a command fails whose event nobody holds. */
void events_release(cl_event event);

/* Has `marker` answer the application's questions as `launch` would. Takes `launch`. */
void events_disguise(cl_event marker, cl_event launch);
