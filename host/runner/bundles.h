/* Chooses the jobs that a worker takes together, to compile them as one program. */
#pragma once

#include "runner/state.h"

/* A long compile holds up a GPU at the start, and the whole run at the end. So the longest sources
 * of the queue's second half move to the middle. */
void bundles_order_for_gpu(GQueue *waiting);

/* Moves the queue's first job, and those that can be merged with it, to the end of what the member
 * holds. Returns the first of them there. */
const GList *bundle_take(Pool *pool, PoolWorker *member, GQueue *queue);

/* A worker keeps the program that it read last, so these jobs cost it no further compile. */
void bundle_take_fellow_readers(Pool *pool, PoolWorker *member, const Task *first);
