/* The stored runs on one side of a comparison. */
#pragma once

#include "gate/diff_match.h"

typedef struct {
    GPtrArray *runs; /* Run *, without their sources and listings, which no comparison reads */
    bool is_file;
    int damaged; /* files that were named on standard error and passed over */
} History;

/* Reads a run file, or the runs in and below a folder. Fails when there are none. */
History *history_read(const char *path, GError **error);

/* The same, to compare against. A file that the user names counts whatever the gate made of it. */
History *history_read_baseline(const char *path, GError **error);

void history_free(History *history);

/* The track's runs that failed the gate and that no later gate run has overtaken, newest first. */
GPtrArray *track_open_failures(const Track *track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)
