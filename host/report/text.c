#include "report/text.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

static bool is_code(const Result *result)
{
    return result->cell->evidence == EVIDENCE_CODE;
}

static bool has_trips(const Result *result)
{
    return result->cell->variants[ROLE_PLAIN].trips > 0;
}

static size_t shared_unit(const Result *result)
{
    const double *cost = result->judgement.cost;
    return is_code(result) ? 0 : time_unit_for(fmin(cost[ROLE_PLAIN], cost[ROLE_HAND]));
}

Figure cost_text(const Result *result, Role role)
{
    return number_text(result->judgement.cost[role] / pow(1000, (double)shared_unit(result)));
}

Figure cost_text_unit(const Result *result)
{
    if (!isfinite(result->judgement.cost[ROLE_PLAIN]))
        return (Figure){""};
    return is_code(result) ? (Figure){"instructions"}
                           : figure("%s a %s", time_units[shared_unit(result)],
                                    has_trips(result) ? "trip" : "launch");
}

const char *cost_unit(const Result *result)
{
    return is_code(result) ? "instructions" : has_trips(result) ? "ns/trip" : "ns/launch";
}

const char *result_shape_name(const Result *result)
{
    return is_code(result) ? evidence_names[EVIDENCE_CODE] : shape_names[result->cell->shape];
}

const char *const place_texts[ROW_LENGTH] = {"one work-item", "many work-items", "the given range",
                                             "generated code"};

const char *result_basis_text(const Result *result)
{
    return place_texts[is_code(result) ? ROW_CODE : (int)result->cell->shape];
}

const char *result_word(const Result *result)
{
    return cell_failed(result->cell) ? status_names[result->cell->status]
                                     : rating_names[result_rating(result)];
}

Figure result_figure(const Result *result)
{
    const Rating rating = result_rating(result);
    const Judgement *judgement = &result->judgement;
    if (rating == RATING_MEASURED && isfinite(judgement->cost[ROLE_PLAIN]))
        return is_code(result) ? figure("%s instr.", cost_text(result, ROLE_PLAIN).text)
                               : figure("%s%s", time_text(judgement->cost[ROLE_PLAIN]).text,
                                        has_trips(result) ? " a trip" : "");
    if (!rating_has_gain(rating) && rating != RATING_SLOWER)
        return (Figure){""};
    if (judgement->has_speedup)
        return ratio_text(judgement->speedup.middle);
    const double extra = result_gain(result);
    return fabs(extra) > 0.5 ? figure("%+.0f instr.", extra) : (Figure){""};
}

char *result_text(const Result *result)
{
    const Figure gain = result_figure(result);
    const bool cost_alone = *gain.text && result_rating(result) == RATING_MEASURED;
    GString *text = g_string_new(cost_alone ? "" : result_word(result));
    if (*gain.text)
        append_item(text, " ", "%s", gain.text);
    return g_string_free(g_string_append(text, result->disputed ? " (!)" : ""), FALSE);
}

static char *gain_clause(const Result *result)
{
    /* An interval this wide is told in place of its middle. */
    constexpr double VAGUE_FACTOR = 3;
    const Interval speedup = result->judgement.speedup;
    if (!result->judgement.has_speedup)
        return result_gain(result) < 1.5
                   ? g_strdup("by hand the loop does less work")
                   : g_strdup_printf("doing it by hand saves %.0f instructions",
                                     result_gain(result));
    if (speedup.high > VAGUE_FACTOR * speedup.low)
        return g_strdup_printf("by hand it is %s to %s as fast", ratio_text(speedup.low).text,
                               ratio_text(speedup.high).text);
    return g_strdup_printf("by hand it is %s as fast", ratio_text(speedup.middle).text);
}

char *result_sentence(const Result *result)
{
    const char *verb = probe_asks_about_hoisting(result->probe) ? "hoist" : "optimise";
    const Rating rating = result_rating(result);
    g_autofree char *gain = rating_has_gain(rating) ? gain_clause(result) : NULL;
    switch (rating) {
    case RATING_YES:
        return g_strdup_printf("Yes: the compiler %ss this for you.", verb);
    case RATING_PARTIAL:
        return g_strdup_printf("In part: the compiler %ss some of this, and %s.", verb, gain);
    case RATING_NO:
        return g_strdup_printf("No: the compiler does not %s this, and %s.", verb, gain);
    case RATING_ILLEGAL:
        return g_strdup_printf("The language forbids the compiler to %s this, and %s.", verb, gain);
    case RATING_FASTER:
        return g_strdup_printf("It pays: %s.", gain);
    case RATING_SAME:
        return g_strdup("Hand and plain cost the same.");
    case RATING_SLOWER:
        return is_code(result) ? g_strdup("Hand is slower: its loop does more work than plain's.")
                               : g_strdup_printf("Hand is slower: it takes %s as long as plain.",
                                                 ratio_text(1 / result_gain(result)).text);
    case RATING_MEASURED:
        return *cost_text_unit(result).text
                   ? g_strdup_printf("It takes %s %s.", cost_text(result, ROLE_PLAIN).text,
                                     cost_text_unit(result).text)
                   : g_strdup("It has no cost to show.");
    case RATING_FAILED:
        return g_strdup_printf("No answer: the probe failed (%s).", result_word(result));
    default:
        return g_strdup_printf("No answer: %s.", rating_meaning(rating));
    }
}

const char *result_advice(const Result *result)
{
    const Rating rating = result_rating(result);
    if (rating_has_gain(rating))
        return *result->probe->advice ? result->probe->advice : "Write it as hand does.";
    return rating_is_verdict(rating) ? "Leave it as plain has it: nothing is gained by hand." : "";
}

const char *caveat_text(bool untimed, bool only_one)
{
    return untimed    ? " This is read from generated code, and not timed."
           : only_one ? " This was timed with one work-item, and many may get another answer."
                      : "";
}

char *row_answer(const Row *row)
{
    const Result *result = row_result(row, BASIS_MANY);
    g_autofree char *sentence = result_sentence(result);
    GString *answer = g_string_new(sentence);
    if (result->cell->status == STATUS_OK)
        g_string_append(answer, caveat_text(is_code(result), result->cell->shape == SHAPE_SINGLE));
    for (Basis basis = BASIS_ONE; basis < BASIS_COUNT; basis++)
        if (row_dissent(row, basis))
            g_string_append_printf(answer, " From %s the answer is '%s'.",
                                   result_basis_text(row_dissent(row, basis)),
                                   result_word(row_dissent(row, basis)));
    const Rating rating = result_rating(result);
    if (rating >= RATING_FASTER && rating <= RATING_SLOWER)
        g_string_append(answer, " Without a control kernel, that says nothing about the compiler.");
    return g_string_free(answer, FALSE);
}

const char *row_question(const Row *row)
{
    if (*row->probe->about)
        return row->probe->about;
    if (row_is_single_kernel(row))
        return "What does this kernel cost?";
    const Cell *cell = row_result(row, BASIS_MANY)->cell;
    /* Only building a file tells whether it has one kernel or a pair. */
    if (cell_variant_count(cell) == 0)
        return "What does it cost?";
    return cell->status != STATUS_OK || cell_has_control(cell)
               ? "Does the compiler make by itself the optimisation that hand makes?"
               : "Is hand faster than plain?";
}

const char *rows_question(const GPtrArray *rows)
{
    bool hoisting = true, pairs = false;
    for (guint i = 0; i < rows->len; i++) {
        const Cell *cell = row_result(rows->pdata[i], BASIS_MANY)->cell;
        hoisting &= row_is_hoisting(rows->pdata[i]);
        pairs |= cell->status == STATUS_OK && !cell_has_control(cell);
    }
    if (rows->len == 1)
        return row_question(first_row(rows));
    if (pairs)
        return "Does the compiler make the optimisation by itself? A probe without a control "
               "kernel says only whether doing it by hand is faster.";
    return hoisting ? "Does the compiler hoist it out of a loop?"
                    : "Does the compiler make the optimisation by itself?";
}

char *row_title(const Row *row)
{
    return g_strconcat(row->probe->name, *row->options ? " " : "", row->options, NULL);
}

const char *row_builtin_name(const Row *row)
{
    const char *slash = strrchr(row->probe->name, '/');
    return slash ? slash + 1 : row->probe->name;
}

static const struct {
    Tone tone;
    const char *meaning;
} ratings[RATING_NONE + 1] = {
    [RATING_YES] = {TONE_GOOD, "the compiler makes the optimisation"},
    [RATING_PARTIAL] = {TONE_MIXED, "the compiler makes part of it"},
    [RATING_NO] = {TONE_BAD, "the compiler does not make it"},
    [RATING_ILLEGAL] = {TONE_MIXED, "the language forbids it, so only you can"},
    [RATING_FASTER] = {TONE_MIXED, "the kernel optimised by hand is faster"},
    [RATING_SAME] = {TONE_PLAIN, "optimising by hand changes nothing"},
    [RATING_SLOWER] = {TONE_MIXED, "the kernel optimised by hand is slower"},
    [RATING_UNCLEAR] = {TONE_FAINT, "the evidence does not decide"},
    [RATING_FAILED] = {TONE_BAD, "it did not build, crashed, hung or gave wrong outputs"},
    [RATING_SKIPPED] = {TONE_FAINT, "the device cannot run it"},
    [RATING_MEASURED] = {TONE_PLAIN, "a single kernel, which has a cost and no verdict"},
};

Tone rating_tone(Rating rating)
{
    return ratings[rating].tone;
}

const char *rating_meaning(Rating rating)
{
    return ratings[rating].meaning;
}

const char *rating_headline_word(Rating rating)
{
    return rating == RATING_PARTIAL ? "in part" : rating == RATING_NONE ? "" : rating_names[rating];
}

const char *options_text(const char *options)
{
    return *options ? options : "no options";
}
