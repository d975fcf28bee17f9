/* A judged cell, with only what reports show, so that its run need not stay in memory. */
#pragma once

#include "verdict/verdict.h"

/* Text in these records is interned: it lives as long as the GStringChunk that it was put in. */

/* The run that a cell came from. */
typedef struct {
    const char *id, *started, *host;
    const char *age; /* sorts from oldest to newest */
    bool complete;
    Gate gate;
} Origin;

/* One version of a probe. */
typedef struct {
    const char *name, *hash;
    const char *family;           /* "licm", or the name of a user's file */
    const char *about, *advice;   /* may be "" */
    const char *illegal, *axis;   /* or NULL */
    const char *defines, *source; /* "" in a survey without details */
    double position, growth;
    bool hoisting; /* it asks whether loop-invariant code is hoisted */
} Question;

typedef struct {
    const char *kernel; /* or NULL */
    Resources resources;
    const char *listing; /* a detail, or NULL */
    double *samples;     /* a detail: each round's cost */
} Figures;

typedef struct {
    const Origin *origin;
    const Question *question;
    Shape shape;
    Evidence evidence;
    Status status;
    Clock clock;
    bool by_the_trip;    /* costs are for one trip of the loop, not for a launch */
    bool disputed;       /* another machine found otherwise; the note says what */
    Judgement judgement; /* its reason is in the note */
    const char *note;    /* may be "" */
    const char *log;     /* or NULL */
    const char *isa;     /* or NULL */
    guint rounds;
    guint machines; /* that have a result for it */
    Figures variants[ROLE_COUNT];
} Entry;

/* NULL stays NULL. */
const char *intern_text(GStringChunk *texts, const char *text);

Origin *origin_new(const Run *run, GStringChunk *texts);

/* `source` is NULL to leave the source out. */
Question *question_new(const ProbeInfo *probe, const char *source, GStringChunk *texts);

/* The caller sets the origin and the question. */
Entry *entry_new(const Cell *cell, const ProbeInfo *probe, bool details, GStringChunk *texts);
void entry_free(Entry *entry);

void entry_add_note(Entry *entry, const char *remark, GStringChunk *texts);
bool entry_failed(const Entry *entry);
