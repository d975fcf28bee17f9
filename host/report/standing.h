/* How cells and rows are counted. It is the verdict, except that a miss the language demands is
 * told from one that the compiler is to blame for, and that every failure is one. */
#pragma once

#include "report/sheet.h"

typedef enum {
    STANDING_YES,
    STANDING_PARTIAL,
    STANDING_NO,
    STANDING_ILLEGAL,
    STANDING_FASTER,
    STANDING_SAME,
    STANDING_SLOWER,
    STANDING_UNCLEAR,
    STANDING_FAILED,
    STANDING_SKIPPED,
    STANDING_NONE, /* there is no such cell */
} Standing;

enum { STANDING_COUNT = STANDING_NONE };

extern const char *const standing_names[];

Standing entry_standing(const Entry *entry);
bool standing_is_miss(Standing standing);
bool standing_is_decided(Standing standing);

/* The row's shapes taken together. What is optimised in one shape only is partial. */
Standing row_standing(const Row *row, Evidence evidence);

/* Whether the generated code says otherwise than the timing of the shape that it was made for. */
bool row_evidence_disagrees(const Row *row);

/* The row's cell in which `hand` gains most, of those with this evidence where it gains; or NULL.
 */
const Entry *row_best_gain(const Row *row, Evidence evidence);

/* What it is ranked by: its speedup, or for code the ratio of the instructions. */
double entry_gain(const Entry *entry);

typedef struct {
    guint counts[STANDING_COUNT];
    const Entry *costliest; /* of the compiler's misses, or NULL */
    const Entry *fastest;   /* of the cells without a control where hand is faster, or NULL */
} Tally;

/* A probe that no compiler may optimise is never counted for or against one. */
void tally_add(Tally *tally, const Row *row, Evidence evidence);

/* The rows that say something about the compiler: yes, partial and no. */
guint tally_judged(const Tally *tally);

/* The evidence that covers more of the rows (Row *); timing when they are level. */
Evidence leading_evidence(const GPtrArray *rows);

/* The rows (Row *) in groups (GPtrArray *) of equal key, each in the order of first appearance. */
typedef const char *RowKey(const Row *row);
GPtrArray *group_rows(const GPtrArray *rows, RowKey *key);
RowKey row_options, row_family, row_probe;

const Row *first_row(const GPtrArray *rows);

/* Whether two of the rows (Row *, or NULL) are decided, and differently. */
bool rows_differ(const GPtrArray *rows);
