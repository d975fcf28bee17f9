/* Turns profiling on in every queue without the application seeing it. */
#pragma once

#include "layer/layer.h"

/* Whether the application did not ask for the profiling that this queue has. */
bool queue_hides_profiling(cl_command_queue handle);

/* Whether the application has made a queue that kernels themselves can enqueue to. */
bool queues_any_on_device(void);

/* Lets the work in all queues finish, as far as it is safe to wait. */
void queues_drain(void);

/* Whether a command that is enqueued later may run at the same time as one in this queue. */
bool queues_may_overtake(cl_command_queue handle);
