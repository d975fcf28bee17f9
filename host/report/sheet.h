/* What is known of one device under one driver: the newest cell for each question asked of it. */
#pragma once

#include "report/entry.h"

/* A row's cells: the timings, indexed by their Shape, then the generated code. */
enum { LANE_CODE = SHAPE_COUNT, LANE_COUNT };

/* One probe under one set of options. Its cells are all of one version of the probe. */
typedef struct {
    const Question *question;
    const char *options;
    Entry *lanes[LANE_COUNT];  /* NULL where there is no cell */
    GArray *votes[LANE_COUNT]; /* see report/fleet.h; only while runs are being added */
} Row;

typedef struct {
    Device *device;
    const char *lineage;     /* the same under this device's other drivers */
    const char *environment; /* the variables that changed the generated code; may be "" */
    const char *label;       /* short, and unlike that of any other sheet in the survey */
    const Origin *newest;
    GPtrArray *faults;    /* const char *: the newest run's */
    GHashTable *machines; /* each host's id and processor, to its number from 1 */
    GPtrArray *rows;      /* Row * */
    GHashTable *index;
} Sheet;

Sheet *sheet_new(const Run *run, GStringChunk *texts);
void sheet_free(Sheet *sheet);

/* Counts the run's machine and returns its number from 0. */
guint sheet_note_run(Sheet *sheet, const Run *run, const Origin *origin, GStringChunk *texts);

/* `probe` and `options` must be interned, since they are compared by address. */
Row *sheet_find(const Sheet *sheet, const char *probe, const char *options);
Row *sheet_add_row(Sheet *sheet, const Question *question, const char *options);

/* "single", "parallel", "fixed" or "code". */
const char *lane_name(int lane);
Evidence lane_evidence(int lane);
