/* What changed between a baseline and newer runs: the model that every view draws. A diff borrows
 * the runs. */
#pragma once

#include "gate/baseline.h"

typedef struct {
    RunCell before, after; /* at least one has a cell; their fingerprints are not kept */
    Comparison comparison;
    bool fails_unaccepted; /* the newer cell fails, though as no regression, and that fails the gate
                            */
} DiffRow;

typedef struct {
    const Run *before; /* the baseline of most cells; NULL for a device without one */
    const Run *after;  /* NULL for a lost device */
    GArray *rows;      /* DiffRow, worst first */
    guint counts[CHANGE_COUNT];
    guint changed_results;     /* among the regressed */
    guint shared;              /* rows that both sides ran, and that compare */
    guint unasked;             /* the baseline's cells that were not asked for, and have no row */
    guint failures;            /* rows that fail unaccepted */
    guint faults;              /* the newer run's driver faults that fail the gate */
    GPtrArray *unasked_probes; /* char *, borrowed: the baseline's probes without any row */
} DeviceDiff;

typedef struct {
    GPtrArray *devices; /* DeviceDiff *, worst first */
    double threshold;   /* the factor that was asked for, or 0 for each cell's default */
    bool gated;         /* the newer runs were just made, so their failures count as well */
    bool driver_failed; /* a driver did not load */
    bool interrupted;   /* before all was measured */
} Diff;

/* Whether a cell of the baseline that has no newer counterpart was asked for, and so is lost. */
typedef bool Asked(const RunCell *expected, const void *data);

Diff *diff_new(double threshold, bool gated);
void diff_free(Diff *diff);

/* Adds a device, unless it has no rows. `after` is NULL for one that has gone. */
const DeviceDiff *diff_add_device(Diff *diff, const CellSet *before, const CellSet *after,
                                  Asked *asked, const void *data);

/* Compares stored runs, for the probes that the NULL-ended globs name. All that `before` holds of
 * the machines in `after` counts as asked for. */
Diff *diff_histories(History *before, History *after, const char *const *probes, double threshold);

/* Compares the outputs and the costs of one cell. */
Comparison diff_cell(const RunCell *before, const RunCell *after, double threshold);

/* Its newer run, or for a lost device the older. */
const Run *device_diff_run(const DeviceDiff *device);

/* The side that names the row: the newer, or for a lost cell the older. */
const RunCell *diff_row_side(const DiffRow *row);

bool diff_row_fails(const DiffRow *row);

/* Orders DiffRow * from the worst to the best. */
int diff_row_order(gconstpointer a, gconstpointer b);

guint diff_count(const Diff *diff, Change change);
bool diff_has_nothing_in_common(const Diff *diff);
bool diff_device_fails(const Diff *diff, const DeviceDiff *device);
bool diff_fails(const Diff *diff);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)
