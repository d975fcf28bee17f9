/* The pool's state, which schedule.c and outcome.c share. A member is a worker and its jobs. */
#pragma once

#include "runner/pool.h"
#include "runner/task.h"

typedef enum { WORKER_OPENING, WORKER_IDLE, WORKER_WORKING, WORKER_LEAVING } WorkerState;

typedef struct {
    Worker *worker;
    WorkerState state;
    GQueue held; /* Task *, oldest first */
    guint taken;
    bool retiring; /* takes no more jobs */
    Task *task;    /* while working; for a merge, the first of those that end `held` */
    Step step;
} PoolWorker;

typedef struct {
    DeviceHandle *handle;
    const PoolSettings *settings;
    Run *run;
    GPtrArray *members;
    GQueue waiting, suspects; /* Task *; a suspect needs a new worker to itself */
    guint wanted_members, failed_starts, done;
    guint ahead; /* jobs that a worker may build before they are timed */
    bool reads_code;
    bool shares_faults; /* a fault of one worker can reset the device under the others */
    bool hung; /* a kernel did not end, so each new worker proves that the device still works */

    /* When the device is the processor that compiles, the two take turns. */
    bool shares_cores, timing_turn;
    guint quota;      /* jobs still to be taken in this turn of compiling */
    bool lost_member; /* in this turn */

    gint64 device_used;     /* when its last exclusive step ended, on the monotonic clock */
    gint64 load, load_seen; /* the machine's, and when that was on the monotonic clock */
} Pool;

/* Sets the limits and the order that suit the handle and the waiting jobs. */
void schedule_begin(Pool *pool);

/* Starts workers, and gives each idle one its next step. */
void schedule(Pool *pool);

/* Seconds until the next pass is due, or INFINITY. */
double schedule_pause(const Pool *pool);

bool schedule_is_idle(const Pool *pool);

/* Notes the machine's load. No worker should be at work meanwhile. */
void pool_watch_load(Pool *pool);

/* Takes in what the member's worker answered, or how it failed. May remove the member. */
void handle_outcome(Pool *pool, PoolWorker *member);
