/* How cells and rows are counted. It is the verdict, except that a miss the language demands is
 * told from one that the compiler is to blame for, and that every failure is one. */
#pragma once

#include "results/index.h"

typedef enum {
    RATING_YES,
    RATING_PARTIAL,
    RATING_NO,
    RATING_ILLEGAL,
    RATING_FASTER,
    RATING_SAME,
    RATING_SLOWER,
    RATING_UNCLEAR,
    RATING_FAILED,
    RATING_SKIPPED,
    RATING_NONE, /* there is no such cell */
} Rating;

enum { RATING_COUNT = RATING_NONE };

extern const char *const rating_names[];

/* For a place in a row: "single", "parallel", "fixed" or "code". */
const char *place_name(int place);

Rating result_rating(const Result *result);
bool rating_is_miss(Rating rating);
bool rating_is_decided(Rating rating);

/* The row's shapes taken together. What is optimised in one shape only is partial. */
Rating row_rating(const Row *row, Evidence evidence);

/* Whether the generated code says otherwise than the timing of the shape that it was made for. */
bool row_evidence_disagrees(const Row *row);

/* The row's cell in which `hand` gains most, of those with this evidence where it gains; or NULL.
 */
const Result *row_best_gain(const Row *row, Evidence evidence);

/* What it is ranked by: its speedup, or for code the ratio of the instructions. */
double result_gain(const Result *result);

typedef struct {
    guint counts[RATING_COUNT];
    const Result *costliest; /* of the compiler's misses, or NULL */
    const Result *fastest;   /* of the cells without a control where hand is faster, or NULL */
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
