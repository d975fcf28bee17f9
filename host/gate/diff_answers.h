/* The answer that stands for each question, when a device has many runs, and partial ones. */
#pragma once

#include "gate/diff_cell.h"
#include "gate/diff_match.h"

typedef struct {
    GPtrArray *list;    /* Answer *, in the order that the questions were first asked */
    GHashTable *by_key; /* cell_key() -> Answer * */
    const Run *newest;  /* the last run to give one of them; NULL when there are none */
} Answers;

/* Whether the run may be compared against: it is whole, and the gate has not held it back. */
bool run_can_be_baseline(const Run *run);

/* Whether the track has a baseline, and its device's going has not been accepted. */
bool track_is_expected(const Track *track);

/* Whether it is expected, and no device continues it; `matches` is from tracks_match(). */
bool track_has_gone(const Track *track, GPtrArray *matches);

/* What `device` is held to: the newest cells of the runs that can be a baseline. `own` is its
 * track among `tracks`, or NULL. */
Answers *answers_expected(const GPtrArray *tracks, const Track *own, const Run *device);

/* The newest cells that the device's newest driver gave, whatever the gate made of them. */
Answers *answers_latest(const Track *track);

Answers *answers_of_run(const Run *run);

/* The answer to the same question as `cell`; one without a cell when there is none. */
const Answer *answers_find(const Answers *answers, const Cell *cell);

void answers_free(Answers *answers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, answers_free)
