#include "report/rating.h"

#include <math.h>
#include <string.h>

const char *const rating_names[] = {"yes",    "partial", "no",     "illegal", "faster", "same",
                                    "slower", "unclear", "failed", "skipped", NULL};

const char *place_name(int place)
{
    return place == ROW_CODE ? evidence_names[EVIDENCE_CODE] : shape_names[place];
}

static Evidence place_evidence(int place)
{
    return place == ROW_CODE ? EVIDENCE_CODE : EVIDENCE_TIMING;
}

Rating result_rating(const Result *result)
{
    static const Rating of_verdict[] = {
        [VERDICT_YES] = RATING_YES,        [VERDICT_PARTIAL] = RATING_PARTIAL,
        [VERDICT_NO] = RATING_NO,          [VERDICT_FASTER] = RATING_FASTER,
        [VERDICT_SAME] = RATING_SAME,      [VERDICT_SLOWER] = RATING_SLOWER,
        [VERDICT_UNCLEAR] = RATING_UNCLEAR};
    if (!result)
        return RATING_NONE;
    if (result->cell->status != STATUS_OK)
        return cell_failed(result->cell) ? RATING_FAILED : RATING_SKIPPED;
    const Rating rating = of_verdict[result->judgement.verdict];
    return result->probe->illegal && rating_is_miss(rating) ? RATING_ILLEGAL : rating;
}

bool rating_is_miss(Rating rating)
{
    return rating == RATING_NO || rating == RATING_PARTIAL;
}

bool rating_is_decided(Rating rating)
{
    return rating < RATING_UNCLEAR;
}

Rating row_rating(const Row *row, Evidence evidence)
{
    static const Rating precedence[] = {RATING_FAILED,  RATING_ILLEGAL, RATING_PARTIAL, RATING_NO,
                                        RATING_YES,     RATING_FASTER,  RATING_SLOWER,  RATING_SAME,
                                        RATING_UNCLEAR, RATING_SKIPPED};
    bool seen[RATING_COUNT + 1] = {false};
    for (int place = 0; place < ROW_LENGTH; place++)
        if (place_evidence(place) == evidence)
            seen[result_rating(row->results[place])] = true;
    seen[RATING_PARTIAL] |= seen[RATING_YES] && seen[RATING_NO];
    if (seen[RATING_FASTER] && seen[RATING_SLOWER])
        return RATING_UNCLEAR;
    for (size_t i = 0; i < G_N_ELEMENTS(precedence); i++)
        if (seen[precedence[i]])
            return precedence[i];
    return RATING_NONE;
}

bool row_evidence_disagrees(const Row *row)
{
    const Result *code = row->results[ROW_CODE];
    if (!code)
        return false;
    const Result *timed = row->results[code->cell->shape] ? row->results[code->cell->shape]
                                                          : row->results[SHAPE_SINGLE];
    const Rating read = result_rating(code), measured = result_rating(timed);
    return rating_is_decided(read) && rating_is_decided(measured) && read != measured;
}

double result_gain(const Result *result)
{
    const Judgement *judgement = &result->judgement;
    const double ratio = judgement->cost[ROLE_PLAIN] / MAX(judgement->cost[ROLE_HAND], 1);
    return judgement->has_speedup ? judgement->speedup.middle : isfinite(ratio) ? ratio : 1;
}

static const Result *greater_gain(const Result *held, const Result *other)
{
    return !held || result_gain(other) > result_gain(held) ? other : held;
}

const Result *row_best_gain(const Row *row, Evidence evidence)
{
    const Result *best = NULL;
    for (int place = 0; place < ROW_LENGTH; place++) {
        const Rating rating = result_rating(row->results[place]);
        if (place_evidence(place) == evidence &&
            (rating_is_miss(rating) || rating == RATING_FASTER))
            best = greater_gain(best, row->results[place]);
    }
    return best;
}

void tally_add(Tally *tally, const Row *row, Evidence evidence)
{
    const Rating rating = row_rating(row, evidence);
    if (rating == RATING_NONE)
        return;
    const bool excused = row->probe->illegal && rating == RATING_YES;
    tally->counts[excused ? RATING_ILLEGAL : rating]++;
    if (rating_is_miss(rating))
        tally->costliest = greater_gain(tally->costliest, row_best_gain(row, evidence));
    else if (rating == RATING_FASTER)
        tally->fastest = greater_gain(tally->fastest, row_best_gain(row, evidence));
}

guint tally_judged(const Tally *tally)
{
    return tally->counts[RATING_YES] + tally->counts[RATING_PARTIAL] + tally->counts[RATING_NO];
}

Evidence leading_evidence(const GPtrArray *rows)
{
    guint timed = 0, read = 0;
    for (guint i = 0; i < rows->len; i++) {
        timed += row_rating(rows->pdata[i], EVIDENCE_TIMING) != RATING_NONE;
        read += row_rating(rows->pdata[i], EVIDENCE_CODE) != RATING_NONE;
    }
    return read > timed ? EVIDENCE_CODE : EVIDENCE_TIMING;
}

GPtrArray *group_rows(const GPtrArray *rows, RowKey *key)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        GPtrArray *group = g_hash_table_lookup(by_key, key(rows->pdata[i]));
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_key, g_strdup(key(rows->pdata[i])), group);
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

const Row *first_row(const GPtrArray *rows)
{
    return rows->pdata[0];
}

bool rows_differ(const GPtrArray *rows)
{
    Rating seen = RATING_NONE;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        Rating rating = row ? row_rating(row, EVIDENCE_TIMING) : RATING_NONE;
        if (row && rating == RATING_NONE)
            rating = row_rating(row, EVIDENCE_CODE);
        if (!rating_is_decided(rating) && rating != RATING_FAILED)
            continue;
        if (seen != RATING_NONE && seen != rating)
            return true;
        seen = rating;
    }
    return false;
}
