#include "report/standing.h"

#include <math.h>

const char *const standing_names[] = {"yes",    "partial", "no",     "illegal", "faster", "same",
                                      "slower", "unclear", "failed", "skipped", NULL};

Standing entry_standing(const Entry *entry)
{
    static const Standing of_verdict[] = {
        [VERDICT_YES] = STANDING_YES,        [VERDICT_PARTIAL] = STANDING_PARTIAL,
        [VERDICT_NO] = STANDING_NO,          [VERDICT_FASTER] = STANDING_FASTER,
        [VERDICT_SAME] = STANDING_SAME,      [VERDICT_SLOWER] = STANDING_SLOWER,
        [VERDICT_UNCLEAR] = STANDING_UNCLEAR};
    if (!entry)
        return STANDING_NONE;
    if (entry->status != STATUS_OK)
        return entry_failed(entry) ? STANDING_FAILED : STANDING_SKIPPED;
    const Standing standing = of_verdict[entry->judgement.verdict];
    return entry->question->illegal && standing_is_miss(standing) ? STANDING_ILLEGAL : standing;
}

bool standing_is_miss(Standing standing)
{
    return standing == STANDING_NO || standing == STANDING_PARTIAL;
}

bool standing_is_decided(Standing standing)
{
    return standing < STANDING_UNCLEAR;
}

Standing row_standing(const Row *row, Evidence evidence)
{
    static const Standing precedence[] = {
        STANDING_FAILED, STANDING_ILLEGAL, STANDING_PARTIAL, STANDING_NO,      STANDING_YES,
        STANDING_FASTER, STANDING_SLOWER,  STANDING_SAME,    STANDING_UNCLEAR, STANDING_SKIPPED};
    bool seen[STANDING_COUNT + 1] = {false};
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (lane_evidence(lane) == evidence)
            seen[entry_standing(row->lanes[lane])] = true;
    seen[STANDING_PARTIAL] |= seen[STANDING_YES] && seen[STANDING_NO];
    if (seen[STANDING_FASTER] && seen[STANDING_SLOWER])
        return STANDING_UNCLEAR;
    for (size_t i = 0; i < G_N_ELEMENTS(precedence); i++)
        if (seen[precedence[i]])
            return precedence[i];
    return STANDING_NONE;
}

bool row_evidence_disagrees(const Row *row)
{
    const Entry *code = row->lanes[LANE_CODE];
    if (!code)
        return false;
    const Entry *timed =
        row->lanes[code->shape] ? row->lanes[code->shape] : row->lanes[SHAPE_SINGLE];
    const Standing read = entry_standing(code), measured = entry_standing(timed);
    return standing_is_decided(read) && standing_is_decided(measured) && read != measured;
}

double entry_gain(const Entry *entry)
{
    const Judgement *judgement = &entry->judgement;
    const double ratio = judgement->cost[ROLE_PLAIN] / MAX(judgement->cost[ROLE_HAND], 1);
    return judgement->has_speedup ? judgement->speedup.middle : isfinite(ratio) ? ratio : 1;
}

static const Entry *greater_gain(const Entry *held, const Entry *other)
{
    return !held || entry_gain(other) > entry_gain(held) ? other : held;
}

const Entry *row_best_gain(const Row *row, Evidence evidence)
{
    const Entry *best = NULL;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const Standing standing = entry_standing(row->lanes[lane]);
        if (lane_evidence(lane) == evidence &&
            (standing_is_miss(standing) || standing == STANDING_FASTER))
            best = greater_gain(best, row->lanes[lane]);
    }
    return best;
}

void tally_add(Tally *tally, const Row *row, Evidence evidence)
{
    const Standing standing = row_standing(row, evidence);
    if (standing == STANDING_NONE)
        return;
    const bool excused = row->question->illegal && standing == STANDING_YES;
    tally->counts[excused ? STANDING_ILLEGAL : standing]++;
    if (standing_is_miss(standing))
        tally->costliest = greater_gain(tally->costliest, row_best_gain(row, evidence));
    else if (standing == STANDING_FASTER)
        tally->fastest = greater_gain(tally->fastest, row_best_gain(row, evidence));
}

guint tally_judged(const Tally *tally)
{
    return tally->counts[STANDING_YES] + tally->counts[STANDING_PARTIAL] +
           tally->counts[STANDING_NO];
}

Evidence leading_evidence(const GPtrArray *rows)
{
    guint timed = 0, read = 0;
    for (guint i = 0; i < rows->len; i++) {
        timed += row_standing(rows->pdata[i], EVIDENCE_TIMING) != STANDING_NONE;
        read += row_standing(rows->pdata[i], EVIDENCE_CODE) != STANDING_NONE;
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
    return row->question->family;
}

const char *row_probe(const Row *row)
{
    return row->question->name;
}

const Row *first_row(const GPtrArray *rows)
{
    return rows->pdata[0];
}

bool rows_differ(const GPtrArray *rows)
{
    Standing seen = STANDING_NONE;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        Standing standing = row ? row_standing(row, EVIDENCE_TIMING) : STANDING_NONE;
        if (row && standing == STANDING_NONE)
            standing = row_standing(row, EVIDENCE_CODE);
        if (!standing_is_decided(standing) && standing != STANDING_FAILED)
            continue;
        if (seen != STANDING_NONE && seen != standing)
            return true;
        seen = standing;
    }
    return false;
}
