/* A finding: work that is left in a loop, with the rewrite that removes it or the reason why none
 * is safe. See docs/hoist.md. */
#pragma once

#include "hoist/edit.h"
#include "stats/stats.h"

typedef enum {
    KIND_INVARIANT,
    KIND_LOAD,
    KIND_HELPER,
    KIND_SUM,
    KIND_RESTRICT,
    KIND_DIVISION,
    KIND_RECIPROCAL,
    KIND_REGROUP,
    KIND_UNROLL,
} FindingKind;

typedef enum {
    OUTCOME_PATCHED,
    OUTCOME_UNTIMED,
    OUTCOME_HOISTED,
    OUTCOME_NO_GAIN,
    OUTCOME_REFUSED,
} Outcome;

extern const char *const finding_kind_names[];
extern const char *const outcome_names[];

/* What became of a finding on one device. */
typedef struct {
    char *device; /* "" when none was asked */
    Outcome outcome;
    bool has_speedup;
    Interval speedup; /* the kernel's time over its time with this rewrite */
    char *note;       /* may be "" */
} Ruling;

typedef struct {
    char *path; /* real; finding_file() is for people */
    gint64 line, offset;
    char *function;
    GPtrArray *kernels; /* char *: those that run the function */
    FindingKind kind;
    char *expression; /* as written, on one line */
    char *assumes;    /* "" for nothing */
    bool assumes_restrict;
    char *refusal;      /* why there are no edits, or NULL */
    char *action;       /* what the edits do, as an imperative; "" when refused */
    gint64 weight;      /* a rough guess of the work saved, to rank what was not timed */
    gint64 loop;        /* the offset of the innermost loop around it */
    GPtrArray *edits;   /* Edit * */
    GPtrArray *control; /* Edit *: these stop any compiler from doing it; may be empty */

    GPtrArray *results; /* Ruling *; empty until it is judged */
    bool awaits_judge;  /* its file has a launch, so it is not patched on trust */
    bool in_patch;
} Finding;

extern const Schema finding_schema;

Finding *finding_new(void);
Finding *finding_copy(const Finding *finding); /* without its results */

/* Drops its edits. */
void finding_refuse(Finding *finding, const char *why);
/* Appends a result without a speed-up. */
Ruling *finding_add_result(Finding *finding, const char *device, Outcome outcome, const char *note);
bool finding_runs_in(const Finding *finding, const char *kernel);

/* A path from the working folder where it lies below that, and else as it is. */
char *finding_file(const char *path);
