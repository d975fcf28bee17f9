/* What was read from one kernel's code beyond its totals: its loops and its whole listing. A run
 * keeps it packed, since it is most of a run's size and few readers want it. */
#pragma once

#include "base/schema.h"
#include "run/record.h"

/* What one trip of a loop executes. Unrolling makes fractions. */
typedef struct {
    double instructions, loads, stores, divisions, calls;
} Counts;

/* A line of the source. */
typedef struct {
    char *file; /* without its folder; "" when the code does not say */
    gint64 line;
    char *text;
} Quote;

/* One source line's part of a loop. */
typedef struct {
    Quote at;
    Counts trip;        /* on all paths together */
    bool always_stores; /* in every trip */
    GArray *columns;    /* gint64: where on the line its instructions came from, from 1 */
} LoopLine;

typedef struct {
    Quote at;
    bool
        written; /* its line has a `for` or a `while`; a built-in's loop has the line of its call */
    gint64 depth;     /* 1 for an outermost loop */
    gint64 unrolled;  /* the trips in one pass through its code */
    Counts trip;      /* on the dearest path, with calls and without the loops inside */
    GPtrArray *lines; /* LoopLine * */
} CountedLoop;

typedef struct {
    GPtrArray *loops; /* CountedLoop *, each followed by those inside it */
    char *rows;       /* the listing; see ListingRow */
} Detail;

extern const Schema detail_schema, counted_loop_schema, loop_line_schema;

/* Packs it into the variant. */
void detail_store(const Detail *detail, Measurement *variant);
/* NULL when the variant has none, or a damaged one. */
Detail *detail_of(const Measurement *variant);
void detail_free(Detail *detail);

/* A label or an instruction. */
typedef struct {
    guint depth, unrolled; /* of the innermost loop that holds it; 0 and 1 outside loops */
    const char *code;      /* a label ends in ':' */
    const char *place;     /* "FILE:LINE", or "" */
    const char *source;    /* that line's text, in the first row that has the place; else "" */
} ListingRow;

void detail_append_row(GString *rows, const ListingRow *row);
/* The ListingRows, which point into detail->rows and leave it cut into their fields. */
GArray *detail_split_rows(Detail *detail);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Detail, detail_free)
