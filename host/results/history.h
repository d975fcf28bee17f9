/* The runs that are stored under one path. Only their heads are read until a run is needed, so a
 * long history costs little. */
#pragma once

#include "run/record.h"

typedef struct {
    GPtrArray *runs; /* Run *, each with its path and its scope */
    bool is_file;
    int damaged; /* files that were named on standard error and passed over */
} History;

/* Finds a run file, or the runs in and below a folder. Fails when there are none. */
History *history_read(const char *path, GError **error);
/* The same, to compare against. A file that the user names counts though it is incomplete. */
History *history_read_baseline(const char *path, GError **error);
void history_free(History *history);

/* Gives one of the history's runs its probes, sources and cells. A file that cannot be read is
 * named and counted as damaged. */
bool history_load(History *history, Run *run);
/* Leaves only the run's head. */
void history_unload(Run *run);

/* A run without probes records that the gate looked for its device, and did not find it. */
bool history_marks_absence(const Run *run);

/* The runs under `root`, less each that a newer run of the same cells on the same driver and
 * machine has replaced, and less those that cannot be read. */
GStrv history_current_files(const char *root);

/* Stores a run under `root`, after all that is there. */
bool history_save(const char *root, Run *run, GError **error);

/* Marks a stored run as accepted, after all that is under `path` or beside the run. */
bool history_accept(const char *path, const Run *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)
