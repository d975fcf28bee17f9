#include "report/summary.h"

#include "report/text.h"

/* An interval this wide is told in place of its middle. */
static const double VAGUE_FACTOR = 3;

/* One probe: a clause for each shape. */

static void append_gain(GString *out, const char *lead, const Result *result)
{
    const double extra = result->judgement.cost[ROLE_PLAIN] - result->judgement.cost[ROLE_HAND];
    const Interval speedup = result->judgement.speedup;
    if (result->judgement.has_speedup && speedup.high > VAGUE_FACTOR * speedup.low)
        g_string_append_printf(out, "by hand it is %s to %s as fast", ratio_text(speedup.low).text,
                               ratio_text(speedup.high).text);
    else if (result->judgement.has_speedup)
        g_string_append_printf(out, "by hand it is %s%s as fast", lead,
                               ratio_text(speedup.middle).text);
    else if (extra > 0.5)
        g_string_append_printf(out, "doing it by hand saves %s%.0f instruction%s", lead, extra,
                               plural(extra < 1.5 ? 1 : 2));
    else
        g_string_append(out, "by hand the loop does less work");
}

static void append_finding(GString *out, const Result *result, const char *lead)
{
    const char *verb = probe_asks_about_hoisting(result->probe) ? "hoist" : "optimise";
    const bool timed = result->cell->evidence == EVIDENCE_TIMING;
    const Rating rating = result_rating(result);
    switch (rating) {
    case RATING_YES:
        g_string_append_printf(out, "the compiler %ss this for you", verb);
        return;
    case RATING_PARTIAL:
        g_string_append_printf(out, "the compiler %ss only part of this, and ", verb);
        break;
    case RATING_NO:
        g_string_append_printf(out, "the compiler does not %s this, and ", verb);
        break;
    case RATING_ILLEGAL:
        g_string_append_printf(out, "no compiler is allowed to %s this, and ", verb);
        break;
    case RATING_FASTER:
        break;
    case RATING_SAME:
        g_string_append(out, timed ? "hand and plain take the same time"
                                   : "hand and plain do the same work in their loops");
        return;
    case RATING_SLOWER:
        if (timed)
            g_string_append_printf(out, "hand takes %s%s as long as plain", lead,
                                   ratio_text(1 / result_gain(result)).text);
        else
            g_string_append(out, "hand does more work in its loop than plain");
        return;
    case RATING_FAILED:
        g_string_append_printf(out, "the probe failed (%s)", result_word(result));
        return;
    default:
        g_string_append(out, rating == RATING_SKIPPED ? "the probe was skipped"
                                                      : "the evidence does not decide");
        return;
    }
    append_gain(out, lead, result);
}

static void summary_of_one(GString *out, const Row *row, Evidence evidence)
{
    const Result *first = row->results[SHAPE_SINGLE], *second = row->results[SHAPE_PARALLEL];
    const Rating rating = row_rating(row, evidence);
    if (evidence == EVIDENCE_CODE) {
        append_finding(out, row->results[ROW_CODE], "");
    } else if (!first || !second) {
        append_finding(out, first ? first : second ? second : row->results[SHAPE_FIXED], "");
    } else if (g_str_equal(result_word(first), result_word(second))) {
        const bool first_gains_more = result_gain(first) > result_gain(second);
        append_finding(out, first_gains_more != (rating == RATING_SLOWER) ? first : second,
                       "up to ");
    } else {
        g_string_append(out, "with one work-item ");
        append_finding(out, first, "");
        g_string_append(out, "; with many ");
        append_finding(out, second, "");
    }
    if (evidence == EVIDENCE_TIMING && row_evidence_disagrees(row))
        g_string_append_printf(out, ", although the generated code says '%s'",
                               result_word(row->results[ROW_CODE]));
    if (rating >= RATING_FASTER && rating <= RATING_SLOWER)
        g_string_append(out, "; without a control kernel, that says nothing about the compiler");
}

/* Several probes: counts. */

static void begin_clause(GString *out)
{
    g_string_append(out, out->len ? "; " : "");
}

static void append_share(GString *out, const Tally *tally, const char *noun)
{
    const guint judged = tally_judged(tally), yes = tally->counts[RATING_YES];
    if (yes == judged && judged > 2)
        g_string_append_printf(out, "all %u %ss", judged, noun);
    else
        g_string_append_printf(out, "%u of %u %s%s", yes, judged, noun, plural(judged));
    if (tally->counts[RATING_PARTIAL])
        g_string_append_printf(out, " (and %u in part)", tally->counts[RATING_PARTIAL]);
}

static void append_best(GString *out, const Result *best, guint of)
{
    append_gain(out, of > 1 ? "up to " : "", best);
    g_string_append_printf(out, " (%s)", best->probe->name);
}

static void append_compiler(GString *out, const Tally *hoists, const Tally *others)
{
    g_string_append(out, "the compiler ");
    if (tally_judged(hoists)) {
        g_string_append(out, "hoists loop-invariant code in ");
        append_share(out, hoists, "case");
    }
    if (tally_judged(others)) {
        g_string_append(out, tally_judged(hoists) ? ", and makes " : "makes ");
        append_share(out, others, tally_judged(hoists) ? "other optimisation" : "optimisation");
    }
}

static void append_pairs(GString *out, const Tally *all)
{
    const guint *counts = all->counts;
    const guint pairs = counts[RATING_FASTER] + counts[RATING_SAME] + counts[RATING_SLOWER];
    if (pairs == 0)
        return;
    begin_clause(out);
    g_string_append_printf(out, "hand beats plain in %u of %u probe%s without a control",
                           counts[RATING_FASTER], pairs, plural(pairs));
    if (counts[RATING_SLOWER])
        g_string_append_printf(out, " and loses in %u", counts[RATING_SLOWER]);
    if (all->fastest) {
        g_string_append(out, ": ");
        append_best(out, all->fastest, counts[RATING_FASTER]);
    }
}

static void append_count(GString *out, guint count, const char *one, const char *several)
{
    if (count == 0)
        return;
    begin_clause(out);
    g_string_append_printf(out, "%u %s", count, count == 1 ? one : several);
}

/* With the founding question to answer, the lesser counts are left to the table. */
static void summary_of_many(GString *out, const GPtrArray *rows, Evidence evidence)
{
    Tally all = {0}, hoists = {0}, others = {0};
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        tally_add(&all, row, evidence);
        tally_add(probe_asks_about_hoisting(row->probe) ? &hoists : &others, row, evidence);
    }
    const guint *counts = all.counts;
    if (tally_judged(&all))
        append_compiler(out, &hoists, &others);
    if (all.costliest) {
        g_string_append(out, "; where it does not, ");
        append_best(out, all.costliest, counts[RATING_NO] + counts[RATING_PARTIAL]);
    }
    if (!tally_judged(&hoists)) {
        append_pairs(out, &all);
        append_count(out, counts[RATING_ILLEGAL], "probe asks for what no compiler may do",
                     "probes ask for what no compiler may do");
        append_count(out, counts[RATING_SKIPPED], "probe was skipped", "probes were skipped");
    }
    append_count(out, counts[RATING_UNCLEAR], "probe is unclear", "probes are unclear");
    append_count(out, counts[RATING_FAILED], "probe failed", "probes failed");
}

static char *summary_of_rows(const GPtrArray *rows)
{
    const Row *first = rows->pdata[0];
    const Evidence evidence = leading_evidence(rows);
    g_autoptr(GString) finding = g_string_new(NULL);
    if (rows->len == 1)
        summary_of_one(finding, first, evidence);
    else
        summary_of_many(finding, rows, evidence);

    GString *sentence = g_string_new(NULL);
    if (*first->options)
        g_string_append_printf(sentence, "with %s, ", first->options);
    if (evidence == EVIDENCE_CODE)
        g_string_append(sentence, "judged by its generated code and not timed, ");
    g_string_append_printf(sentence, "%s.", finding->str);
    sentence->str[0] = g_ascii_toupper(sentence->str[0]);
    return g_string_free(sentence, FALSE);
}

GPtrArray *device_summaries(const DeviceResults *device)
{
    g_autoptr(GPtrArray) sets = group_rows(device->rows, row_options);
    GPtrArray *answers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sets->len; i++)
        g_ptr_array_add(answers, summary_of_rows(sets->pdata[i]));
    return answers;
}
