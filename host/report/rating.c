#include "report/rating.h"

#include <math.h>
#include <string.h>

#include "probe/catalogue.h"

const char *const rating_names[] = {"yes",    "partial", "no",     "illegal", "faster",   "same",
                                    "slower", "unclear", "failed", "skipped", "measured", NULL};

Rating result_rating(const Result *result)
{
    static const Rating of_verdict[] = {
        [VERDICT_NONE] = RATING_MEASURED,   [VERDICT_YES] = RATING_YES,
        [VERDICT_PARTIAL] = RATING_PARTIAL, [VERDICT_NO] = RATING_NO,
        [VERDICT_FASTER] = RATING_FASTER,   [VERDICT_SAME] = RATING_SAME,
        [VERDICT_SLOWER] = RATING_SLOWER,   [VERDICT_UNCLEAR] = RATING_UNCLEAR};
    if (!result)
        return RATING_NONE;
    if (result->cell->status != STATUS_OK)
        return cell_failed(result->cell) ? RATING_FAILED : RATING_SKIPPED;
    const Rating rating = of_verdict[result->judgement.verdict];
    const bool missed = rating == RATING_NO || rating == RATING_PARTIAL;
    return missed && result->probe->illegal ? RATING_ILLEGAL : rating;
}

bool rating_is_verdict(Rating rating)
{
    return rating < RATING_UNCLEAR;
}

bool rating_has_gain(Rating rating)
{
    return rating >= RATING_PARTIAL && rating <= RATING_FASTER;
}

bool rating_compares(Rating rating)
{
    return rating_is_verdict(rating) || rating == RATING_FAILED || rating == RATING_MEASURED;
}

static bool has(unsigned set, Rating rating)
{
    return set >> rating & 1;
}

Rating ratings_together(unsigned set)
{
    static const Rating precedence[] = {RATING_PARTIAL, RATING_NO,      RATING_ILLEGAL,
                                        RATING_YES,     RATING_FASTER,  RATING_SLOWER,
                                        RATING_SAME,    RATING_FAILED,  RATING_UNCLEAR,
                                        RATING_SKIPPED, RATING_MEASURED};
    if (has(set, RATING_YES) &&
        (has(set, RATING_NO) || has(set, RATING_ILLEGAL) || has(set, RATING_FASTER)))
        return RATING_PARTIAL;
    for (size_t i = 0; i < G_N_ELEMENTS(precedence); i++)
        if (has(set, precedence[i]))
            return precedence[i];
    return RATING_NONE;
}

bool ratings_have_gaps(unsigned set)
{
    return rating_is_verdict(ratings_together(set)) &&
           (has(set, RATING_UNCLEAR) || has(set, RATING_FAILED));
}

double result_gain(const Result *result)
{
    const Judgement *judgement = &result->judgement;
    const double extra = judgement->cost[ROLE_PLAIN] - judgement->cost[ROLE_HAND];
    return judgement->has_speedup ? judgement->speedup.middle : isfinite(extra) ? extra : 0;
}

int compare_gains(const Result *a, const Result *b)
{
    const int order = (b != NULL) - (a != NULL);
    if (order || !a)
        return order;
    if (a->judgement.has_speedup != b->judgement.has_speedup)
        return a->judgement.has_speedup ? -1 : 1;
    return (result_gain(a) < result_gain(b)) - (result_gain(a) > result_gain(b));
}

const Result *row_result(const Row *row, Basis basis)
{
    if (!row)
        return NULL;
    Result *const *results = row->results;
    const Result *many = results[SHAPE_FIXED] ? results[SHAPE_FIXED] : results[SHAPE_PARALLEL];
    const Result *one = results[SHAPE_FIXED] ? results[SHAPE_FIXED] : results[SHAPE_SINGLE];
    if (basis == BASIS_CODE || (!many && !one))
        return results[ROW_CODE];
    return basis == BASIS_MANY && many ? many : one;
}

const Result *row_dissent(const Row *row, Basis basis)
{
    const Rating usual = result_rating(row_result(row, BASIS_MANY));
    const Rating other = result_rating(row_result(row, basis));
    const bool differs = rating_compares(other) && other != usual;
    return differs && (rating_compares(usual) || other == RATING_FAILED) ? row_result(row, basis)
                                                                         : NULL;
}

bool rows_differ(const GPtrArray *rows)
{
    unsigned set = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Rating rating = result_rating(row_result(rows->pdata[i], BASIS_MANY));
        set |= (unsigned)rating_compares(rating) << rating;
    }
    return (set & (set - 1)) != 0;
}

bool rows_are_untimed(const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++)
        if (row_result(rows->pdata[i], BASIS_MANY)->cell->evidence == EVIDENCE_TIMING)
            return false;
    return true;
}

bool rows_are_of_one_work_item(const GPtrArray *rows)
{
    unsigned shapes = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Cell *cell = row_result(rows->pdata[i], BASIS_MANY)->cell;
        shapes |= (unsigned)(cell->evidence == EVIDENCE_TIMING) << cell->shape;
    }
    return (shapes & ~(1U << SHAPE_FIXED)) == 1U << SHAPE_SINGLE;
}

Tally tally_rows(const GPtrArray *rows, Basis basis)
{
    Tally tally = {};
    for (guint i = 0; i < rows->len; i++) {
        const Result *result = row_result(rows->pdata[i], basis);
        if (!result)
            continue;
        const Rating rating = result_rating(result);
        tally.counts[rating]++;
        tally.total++;
        tally.judged += rating <= RATING_NO && !result->probe->illegal;
        tally.made += rating == RATING_YES && !result->probe->illegal;
        tally.set |= 1U << rating;
        tally.disputed |= result->disputed;
        if (rating_has_gain(rating) && compare_gains(result, tally.best) < 0)
            tally.best = result;
    }
    return tally;
}

GPtrArray *group_rows(const GPtrArray *rows, RowKey *key)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const char *name = key(rows->pdata[i]);
        if (!name)
            continue;
        GPtrArray *group = g_hash_table_lookup(by_key, name);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_key, g_strdup(name), group);
        }
        g_ptr_array_add(group, rows->pdata[i]);
    }
    return groups;
}

const char *row_options(const Row *row)
{
    return row->options;
}

const char *row_family(const Row *row)
{
    g_autofree char *family = g_strndup(row->probe->file, strcspn(row->probe->file, "/"));
    return g_intern_string(family);
}

const char *row_probe(const Row *row)
{
    return row->probe->name;
}

/* Runs of format 1 record no kinds. */
static const char *kind_in_catalogue(const char *name)
{
    static GHashTable *kinds;
    if (!kinds) {
        kinds = g_hash_table_new(g_str_hash, g_str_equal);
        g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
        for (guint i = 0; i < probes->len; i++) {
            const ProbeInfo *info = ((const Probe *)probes->pdata[i])->info;
            if (*info->kind)
                g_hash_table_insert(kinds, g_strdup(info->name), g_strdup(info->kind));
        }
    }
    return g_hash_table_lookup(kinds, name);
}

const char *row_kind(const Row *row)
{
    if (*row->probe->kind)
        return row->probe->kind;
    return row_is_hoisting(row) ? kind_in_catalogue(row->probe->name) : NULL;
}

GPtrArray *select_rows(const GPtrArray *rows, RowTest *test, bool wanted)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        if (test(rows->pdata[i]) == wanted)
            g_ptr_array_add(chosen, rows->pdata[i]);
    return chosen;
}

bool row_is_builtin(const Row *row)
{
    return probe_is_of_a_builtin(row->probe);
}

bool row_is_hoisting(const Row *row)
{
    return probe_asks_about_hoisting(row->probe);
}

bool row_is_hoisting_case(const Row *row)
{
    return row_is_hoisting(row) && !row_is_builtin(row);
}

/* A failed cell may not say which kernels it had, but an application's launch has one. */
bool row_is_single_kernel(const Row *row)
{
    bool single = row->probe->launches > 0;
    for (int i = 0; i < ROW_LENGTH; i++) {
        if (row->results[i] && row->results[i]->cell->variants[ROLE_HAND].kernel)
            return false;
        single |= row->results[i] && row->results[i]->cell->variants[ROLE_PLAIN].kernel;
    }
    return single;
}

const Row *first_row(const GPtrArray *rows)
{
    return rows->pdata[0];
}
