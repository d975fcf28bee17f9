/* What changed between a baseline and newer runs. A diff borrows the runs. */
#pragma once

#include "gate/diff_answers.h"
#include "gate/diff_history.h"

typedef struct {
    Answer before, after; /* at least one has a cell */
    Change change;
    char *reason; /* may be "" */
} DiffRow;

typedef struct {
    const Run *before; /* NULL for a device without a baseline */
    const Run *after;  /* NULL for a lost device */
    GArray *rows;      /* DiffRow */
    guint counts[CHANGE_COUNT];
    guint shared;   /* rows that both sides ran, and that compare */
    guint unasked;  /* the baseline's cells that were not asked for, and have no row */
    guint failures; /* rows that fail, though as no regression, and were not accepted */
    guint faults;   /* the newer run's driver faults that were not accepted */
} DeviceDiff;

typedef struct {
    GPtrArray *devices; /* DeviceDiff * */
    guint held_back;    /* the baseline's runs that are incomplete or did not pass the gate */
    bool gated;         /* the newer runs were just made, so their failures count as well */
    bool driver_failed; /* a driver did not load */
} Diff;

/* Whether a cell of the baseline that has no newer counterpart was asked for, and so is lost. */
typedef bool Asked(const Answer *expected, const void *data);

/* `after` is NULL for a device that has gone. */
DeviceDiff *device_diff_new(const Answers *before, const Answers *after, Asked *asked,
                            const void *data);
void device_diff_free(DeviceDiff *device);

/* Its newer run, or for a lost device the older. */
const Run *device_diff_run(const DeviceDiff *device);

/* The answer that names the row: the newer, or for a lost cell the older. */
const Answer *diff_row_answer(const DiffRow *row);

/* One without devices, against these runs (Run *). */
Diff *diff_new(const GPtrArray *baseline);
void diff_free(Diff *diff);

/* Compares stored runs. All that `before` holds of the machines in `after` counts as asked for. */
Diff *diff_histories(const History *before, const History *after);

guint diff_count(const Diff *diff, Change change);
bool diff_has_nothing_in_common(const Diff *diff);
bool diff_device_fails(const Diff *diff, const DeviceDiff *device);
bool diff_fails(const Diff *diff);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceDiff, device_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)
