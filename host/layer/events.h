/* Decides when the layer may wait for a command. It may not while a command can depend on
 * something that the application has yet to do, such as setting a user event. */
#pragma once

#include "layer/layer.h"

/* Whether a user event of the application's has yet to be set. */
bool events_any_unset(void);

bool events_may_wait(void);
void events_never_wait(void);

/* CL_COMPLETE or an error once the command has ended; until then its stage, which is above 0. */
cl_int events_stage(cl_event event);

/* The same for a flushed command, after waiting for its end if that is safe. */
cl_int events_wait(cl_event event);

/* Releases an event of the layer's own commands once no user event can fail any more. PoCL crashes
 * when a command fails whose event nobody holds. */
void events_release(cl_event event);

/* Has `marker` answer the application's questions as `launch` would. Takes `launch`. */
void events_disguise(cl_event marker, cl_event launch);
