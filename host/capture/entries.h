/* Reads the ledger into a list of what the capture is to hold, in the order of launching. */
#pragma once

#include "capture/recording.h"

typedef struct {
    const KernelRecord *kernel;
    const ShapeRecord *shape;   /* NULL for the launches of a command buffer, which nobody counts */
    const LaunchRecord *launch; /* NULL when none was kept */
    char *name;                 /* the probe's: unique, and safe as a file's */
    guint64 launches;           /* that it stands for */
    double share;               /* from 0 to 1 */
    char *missing;              /* why it cannot be replayed, or NULL */
    const char *lost_header;    /* see CapturedProgram */
} CaptureEntry;

/* CaptureEntry *. Sets *launches to all that the application made. */
GPtrArray *entries_read(const Ledger *ledger, guint64 *launches);

/* A range's sizes, as in "1280 720" or "1280x720". */
char *entries_sizes(const RangeRecord *range, const uint64_t sizes[3], const char *between);

const KernelRecord *entries_kernel_of(const Ledger *ledger, const LaunchRecord *launch);

/* A safe name that is not yet, in any letter case, in the set `taken`, which gets it. */
char *entries_file_name(const char *kernel, const char *ending, GHashTable *taken);
