/* How results are counted. Every view, the HTML page too, takes these rules from here. */
#pragma once

#include "results/index.h"

/* The verdict, except that a miss which the language demands is told from one that the compiler is
 * to blame for, and that every failure is one. */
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
    RATING_MEASURED, /* a single kernel, which has a cost and no verdict */
    RATING_NONE,     /* there is no such result */
} Rating;

extern const char *const rating_names[];

Rating result_rating(const Result *result);
bool rating_is_verdict(Rating rating);
/* Whether writing it by hand pays. */
bool rating_has_gain(Rating rating);
/* Whether it takes part when drivers are compared: two that do, and are not equal, differ. */
bool rating_compares(Rating rating);

/* One rating for several probes. `set` has the bit 1 << rating of each. */
Rating ratings_together(unsigned set);
/* Whether that rating passes over probes that gave no answer. */
bool ratings_have_gaps(unsigned set);

/* What it is ranked by: its speedup, or for code the instructions that hand saves. */
double result_gain(const Result *result);
/* The greatest gain first; timings before code, and NULL last. */
int compare_gains(const Result *a, const Result *b);

/* What a view speaks of. Reports are about many work-items unless they say otherwise. */
typedef enum { BASIS_MANY, BASIS_ONE, BASIS_CODE, BASIS_COUNT } Basis;

/* The result that speaks for the row, or NULL. Code stands in where nothing was timed. */
const Result *row_result(const Row *row, Basis basis);
/* The result of this other basis, where it contradicts that of many work-items; or NULL. */
const Result *row_dissent(const Row *row, Basis basis);

/* Whether the rows (Row *, or NULL) differ. */
bool rows_differ(const GPtrArray *rows);
/* Whether none of the rows (Row *) was timed. */
bool rows_are_untimed(const GPtrArray *rows);
/* Whether they were timed with one work-item, and never with many. */
bool rows_are_of_one_work_item(const GPtrArray *rows);

typedef struct {
    guint counts[RATING_NONE], total;
    guint made,
        judged; /* optimisations, of those that a compiler may make and that have a control */
    unsigned set;
    const Result *best; /* the one in which hand gains most, or NULL */
    bool disputed;
} Tally;

Tally tally_rows(const GPtrArray *rows, Basis basis);

/* The rows (Row *) in groups (GPtrArray *) of equal key, each in the order of first appearance.
 * Those whose key is NULL are left out. */
typedef const char *RowKey(const Row *row);
GPtrArray *group_rows(const GPtrArray *rows, RowKey *key);
RowKey row_options, row_family, row_probe, row_kind;

/* The rows (Row *) for which `test` gives `wanted`. */
typedef bool RowTest(const Row *row);
GPtrArray *select_rows(const GPtrArray *rows, RowTest *test, bool wanted);
RowTest row_is_builtin, row_is_hoisting, row_is_single_kernel;
/* About hoisting, but no built-in: those are so many that they are counted apart. */
RowTest row_is_hoisting_case;

const Row *first_row(const GPtrArray *rows);
