/* The newest result for each device, driver, probe, set of options and shape. Runs are folded in
 * one at a time, so memory follows what is current and not how many runs there have been. */
#pragma once

#include "run/family.h"
#include "run/file.h"
#include "verdict/verdict.h"

/* A judged cell. It borrows from its run. */
typedef struct {
    const Run *run;
    const ProbeInfo *probe;
    const Cell *cell;
    Judgement judgement;
    char *note;     /* may be "" */
    guint machines; /* that have a result for it */
    bool disputed;  /* another of them found otherwise; the note says what */
} Result;

/* A row's results are its timings, indexed by their Shape, and then that of generated code. */
enum { ROW_CODE = SHAPE_COUNT, ROW_LENGTH };

/* One probe under one set of options. Its results are all of one version of the probe. */
typedef struct {
    const ProbeInfo *probe;
    const char *options;
    Result *results[ROW_LENGTH]; /* NULL where there is none */
} Row;

/* One device under one driver. Like machines share it. */
typedef struct {
    const Run *newest; /* it describes the device */
    char *lineage;     /* the same under this device's other drivers */
    char *environment; /* the variables that changed the generated code; may be "" */
    GHashTable *machines;
    GPtrArray *rows; /* Row * */
    GHashTable *rows_by_key;
} DeviceResults;

typedef struct {
    GPtrArray *devices; /* DeviceResults * */
    GPtrArray *rows;    /* Row *, borrowed: the newest of each probe and set of options */
    int damaged;        /* files that could not be read; each was named on standard error */
    GHashTable *runs;   /* those that it owns, and how much of the index borrows from each */
} Index;

/* Each of the runs (Run *, borrowed) as a device of its own, all in the runs' order. */
Index *index_of_runs(const GPtrArray *runs);

/* Merges the runs in and below the NULL-ended `paths`. Devices are sorted by vendor and model, the
 * oldest driver first; there may be none. Rows on hoisting come first, and the built-ins last. */
Index *index_read(const char *const *paths, const RunFilter *filter, GError **error);

/* Drops the rows of probes whose file is none of the NULL-ended `files`, and devices left bare. */
void index_keep_files(Index *index, const char *const *files);

void index_free(Index *index);

/* NULL when the device has no such row. */
Row *device_row(const DeviceResults *device, const char *probe, const char *options);

/* Judges a cell outside any index. */
Result *result_new(const Run *run, const ProbeInfo *probe, const Cell *cell);
void result_free(Result *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)
