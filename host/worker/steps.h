/* What a worker holds between requests, and the steps that launch a job's kernels. */
#pragma once

#include "code/code.h"
#include "measure/binding.h"
#include "worker/message.h"

/* A job between its build and its release. */
typedef struct {
    Launch *launch;
    char *options; /* the run's, which name its cells */
    Build *build;  /* NULL when only its code is read */
    bool checked[SHAPE_COUNT];
    Behaviour behaviour[SHAPE_COUNT];
    GSList *bindings[SHAPE_COUNT]; /* of earlier steps, the newest first; see end_step() */
    size_t kept_bytes;             /* in those */
} Held;

typedef struct {
    Runtime *runtime;
    CodeCompiler *compiler;
    EmptyKernel *empty; /* built when a probe first needs it */
    GHashTable *held;   /* the job's number -> Held * */
    GHashTable *shares; /* the job's number -> Share *, from its merge until its build */
    ProgramCache *programs;
} Child;

/* Returns the reply, or NULL with *error set. */
typedef json_t *Handler(Child *child, const json_t *request, GError **error);

Handler do_check, do_time, do_pass, do_keep;

/* Its key in the child's tables. */
void *request_job(const json_t *request);

Cell *begin_cell(const Held *held, const json_t *request, Evidence evidence);
json_t *reply_with(const Cell *cell);
