/* One job on its way through a worker: which step comes next, and the cells that result. */
#pragma once

#include "runner/plan.h"
#include "worker/message.h"

typedef enum { STEP_MERGE, STEP_BUILD, STEP_CHECK, STEP_TIME, STEP_READ, STEP_RELEASE } StepKind;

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
    const char *kernels[VARIANT_LIMIT]; /* interned; those that were built, for a cell that fails */
    bool mismatched;
    double spent;    /* seconds, towards the probe's time limit */
    char *suspicion; /* the crash for which it is being run again, alone; or NULL */
} Task;

/* Whether any of its cells is still to be recorded. */
bool task_is_open(const Task *task);

/* With `check_apart`, all its checks come before any timing, as steps of their own. */
Step task_next_step(const Task *task, bool check_apart);

json_t *task_request(const Task *task, Step step, guint32 seed, bool check_only, double seconds);

/* Whether the two may share a program. */
bool tasks_can_merge(const Task *first, const Task *second);

/* Whether both only read code, and that of the same program. */
bool tasks_read_one_program(const Task *first, const Task *second);

/* The request to compile the Task * in `tasks` as one program. */
json_t *tasks_merge_request(const GList *tasks);

/* Takes in a step's reply, and adds the cell that it holds, if any, to the run. */
void task_advance(Task *task, Step step, const json_t *reply, Run *run);

/* Records the failure in the step's own cell; a failed build fails every open cell. */
void task_fail(Task *task, Step step, const GError *error, Run *run);

/* Forgets what a lost worker had done for it. */
void task_reset(Task *task);

/* Such as "compiling", for messages. */
const char *step_activity(Step step);
