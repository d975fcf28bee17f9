/* One job on its way through a worker: which step comes next, and the cells that result. */
#pragma once

#include "runner/pool.h"
#include "worker/message.h"

typedef enum {
    STEP_MERGE,
    STEP_BUILD,
    STEP_CHECK,
    STEP_TIME,
    STEP_KEEP,
    STEP_PASS,
    STEP_READ,
    STEP_RELEASE
} StepKind;

extern const char *const step_names[];

typedef struct {
    StepKind kind;
    Shape shape;
} Step;

typedef struct {
    Job job; /* a cell's flag is cleared once the cell is recorded */
    guint number;
    bool mergeable; /* it may share a program; not again once a merge has failed */
    bool built, checked[SHAPE_COUNT];
    json_t *plans; /* from its build, for the cells that fail; see worker/message.h. Or NULL */
    bool mismatched;
    /* Its recorded timings, which the run owns, and what is still to be added to them. */
    Cell *cells[SHAPE_COUNT];
    bool keeps[SHAPE_COUNT];
    Passes passes[SHAPE_COUNT];
    double spent;    /* seconds, towards the probe's time limit */
    char *suspicion; /* the crash for which it is being run again, alone; or NULL */
} Task;

/* Whether any of its cells is still to be recorded or completed. */
bool task_is_open(const Task *task);

/* With `check_apart`, all its checks come before any timing, as steps of their own. */
Step task_next_step(const Task *task, bool check_apart);

/* Whether the step has the device to itself. */
bool step_is_exclusive(Step step);

/* Whether it only adds to a finished cell. Each such step has a time limit of its own. */
bool step_is_extra(Step step);

/* Whether the step is known to be timed on the host's clock, which work on other cores disturbs. */
bool task_uses_host_clock(const Task *task, Step step);

/* When the step may begin, on the monotonic clock. */
gint64 task_due(const Task *task, Step step);

json_t *task_request(const Task *task, Step step, const PoolSettings *settings, double seconds);

/* Whether the two may share a program. */
bool tasks_can_merge(const Task *first, const Task *second);

/* Whether both only read code, and that of the same program. */
bool tasks_read_one_program(const Task *first, const Task *second);

/* The request to compile the Task * in `tasks` as one program. */
json_t *tasks_merge_request(const GList *tasks);

/* Takes in a step's reply, and adds what it holds to the run. `load` is the machine's. */
void task_advance(Task *task, Step step, const json_t *reply, const PoolSettings *settings,
                  gint64 load, Run *run);

/* Records the failure in the step's own cell; a failed build fails every open cell. */
void task_fail(Task *task, Step step, const GError *error, const PoolSettings *settings, Run *run);

/* Forgets what a lost worker had done for it. */
void task_reset(Task *task);

/* Such as "compiling", for messages. */
const char *step_activity(Step step);
