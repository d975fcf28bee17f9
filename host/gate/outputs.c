#include "gate/outputs.h"

#include "base/text.h"
#include "gate/values.h"

/* The baseline's outputs passed the probe's check, so any that fail it are others. */
static ResultChange fails_its_check(const Cell *cell, char **words)
{
    GString *text = g_string_new(cell->note);
    g_string_replace(text, ", which proves nothing", "", 0);
    g_string_prepend(text, "the baseline's outputs passed their check, but on this driver ");
    return saying(RESULT_CHANGED, words, g_string_free(text, FALSE));
}

static bool any_varies(const Cell *cell)
{
    const GPtrArray *outputs = cell->variants[ROLE_PLAIN].outputs;
    for (guint i = 0; i < outputs->len; i++)
        if (((const Output *)outputs->pdata[i])->varies)
            return true;
    return false;
}

/* What depends on the order is measured on the driver under test, so a broken one can excuse its
 * own result. Only the baseline can vouch for that excuse. */
static ResultChange compare_partly_checked(const Cell *old, const Cell *now, char **words)
{
    if (old->status != STATUS_OK || old->order_excused || any_varies(old) ||
        (old->partly_checked && !now->order_excused))
        return saying(RESULT_VARIES, words, g_strdup(now->note));
    return saying(
        now->order_excused ? RESULT_CHANGED : RESULT_UNCLEAR, words,
        g_strconcat("the baseline steadily gave the application's result, but on this driver ",
                    now->note, NULL));
}

/* The check against a probe's own file knows most, such as which values depend on the order of the
 * work-items. */
static ResultChange compare_with_expected(const Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1];
    const Cell *cell = pair->sides[1]->cell;
    if (old && now && g_str_equal(old->digest, now->digest))
        return RESULT_SAME;
    if (cell->status == STATUS_OK)
        return cell->partly_checked ? compare_partly_checked(pair->sides[0]->cell, cell, words)
                                    : RESULT_SAME;
    if (pair->sides[0]->cell->status == STATUS_OK)
        return fails_its_check(cell, words);
    return saying(RESULT_UNCLEAR, words,
                  g_strdup("it fails its check as the baseline did, but with other values"));
}

/* The baseline's launches all agreed, and this driver's do not. */
static ResultChange compare_unsteady(Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1];
    g_autofree char *difference = NULL;
    g_assert(now);
    const bool differs = old && !g_str_equal(old->digest, now->digest) &&
                         values_compare(pair, &difference) == RESULT_CHANGED;
    return saying(
        differs ? RESULT_CHANGED : RESULT_UNCLEAR, words,
        g_strdup_printf("%s varies from launch to launch, which it did not in the baseline%s%s",
                        now->name, differs ? "; " : "", differs ? difference : ""));
}

/* At least one side has the buffer. The other left it as it was. */
static ResultChange compare_pair(Pair *pair, char **words)
{
    const Output *old = pair->outputs[0], *now = pair->outputs[1], *either = now ? now : old;
    g_assert(either);
    if (either->expected)
        return compare_with_expected(pair, words);
    if (old && old->varies)
        return saying(
            RESULT_VARIES, words,
            g_strdup_printf("%s varies from launch to launch, so it is not compared", old->name));
    if (either->varies)
        return compare_unsteady(pair, words);
    if (old && now)
        return g_str_equal(old->digest, now->digest) ? RESULT_SAME : values_compare(pair, words);
    if (!either->effect)
        return RESULT_SAME;
    return saying(
        RESULT_CHANGED, words,
        g_strdup_printf(now ? "%s was left as it was by the baseline, but this driver changes %s"
                            : "%s is left as it was by this driver, but the baseline changed %s",
                        either->name, either->effect));
}

/* Variants that agree are kept as the first. */
static const GPtrArray *outputs_of(const Cell *cell, Role role)
{
    return cell->variants[cell->status == STATUS_MISMATCH ? role : ROLE_PLAIN].outputs;
}

static const Output *output_named(const GPtrArray *outputs, const char *name)
{
    for (guint i = 0; i < outputs->len; i++)
        if (g_str_equal(((const Output *)outputs->pdata[i])->name, name))
            return outputs->pdata[i];
    return NULL;
}

static Pair pair_named(const RunCell *before, const RunCell *after, Role role, const char *name)
{
    return (Pair){.sides = {before, after},
                  .outputs = {output_named(outputs_of(before->cell, role), name),
                              output_named(outputs_of(after->cell, role), name)}};
}

/* The most pressing finding, and the words of the first buffer that has it. */
typedef struct {
    ResultChange result;
    char *words;
    guint others;
} OutputChange;

static void add_finding(OutputChange *finding, Pair pair, const char *lead)
{
    g_autofree char *words = NULL;
    const ResultChange result = compare_pair(&pair, &words);
    if (result > finding->result) {
        g_free(finding->words);
        *finding = (OutputChange){result, g_strconcat(lead, words, NULL), 0};
    } else {
        finding->others += result == finding->result;
    }
}

static void compare_variant(const RunCell *before, const RunCell *after, Role role,
                            OutputChange *finding)
{
    const GPtrArray *old = outputs_of(before->cell, role), *now = outputs_of(after->cell, role);
    g_autofree char *lead =
        role == ROLE_PLAIN ? g_strdup("") : g_strconcat("in ", role_names[role], ", ", NULL);
    for (guint i = 0; i < old->len; i++)
        add_finding(finding, pair_named(before, after, role, ((const Output *)old->pdata[i])->name),
                    lead);
    for (guint i = 0; i < now->len; i++) {
        const char *name = ((const Output *)now->pdata[i])->name;
        if (!output_named(old, name))
            add_finding(finding, pair_named(before, after, role, name), lead);
    }
}

static bool both_have_outputs(const RunCell *before, const RunCell *after)
{
    return same_probe(before, after) && before->cell->output_trips != UNKNOWN &&
           after->cell->output_trips != UNKNOWN;
}

bool outputs_are_alike(const RunCell *before, const RunCell *after)
{
    return both_have_outputs(before, after) && same_range(before->cell, after->cell) &&
           run_cell_seed(before) == run_cell_seed(after) &&
           before->cell->output_trips == after->cell->output_trips;
}

/* A run of format 1 kept no outputs, so only a failed check can show that they changed. */
static ResultChange compare_checks(const RunCell *before, const RunCell *after, char **words)
{
    if (!same_probe(before, after) || !g_str_equal(before->probe->hash, after->probe->hash) ||
        run_cell_seed(before) != run_cell_seed(after) || before->cell->status != STATUS_OK ||
        after->cell->status != STATUS_MISMATCH || before->cell->output_trips != UNKNOWN)
        return RESULT_NONE;
    return fails_its_check(after->cell, words);
}

ResultChange outputs_compare(const RunCell *before, const RunCell *after, char **words)
{
    *words = NULL;
    if (!both_have_outputs(before, after))
        return compare_checks(before, after, words);
    if (!same_range(before->cell, after->cell))
        return saying(RESULT_UNCLEAR, words,
                      g_strdup("the outputs do not compare, as the launch has another size"));
    OutputChange finding = {RESULT_SAME, NULL, 0};
    const guint roles =
        after->cell->status == STATUS_MISMATCH ? cell_variant_count(after->cell) : 1;
    for (Role role = 0; role < roles && finding.result != RESULT_CHANGED; role++)
        compare_variant(before, after, role, &finding);

    const bool same_seed = run_cell_seed(before) == run_cell_seed(after);
    if (finding.result >= RESULT_UNCLEAR && !outputs_are_alike(before, after)) {
        g_free(finding.words);
        return saying(RESULT_UNCLEAR, words,
                      g_strdup_printf("the outputs do not compare, as the baseline had another %s",
                                      same_seed ? "count of trips" : "--seed"));
    }
    if (finding.result == RESULT_CHANGED && finding.others > 0)
        text_take(&finding.words,
                  g_strdup_printf("%s; %u more buffer%s", finding.words, finding.others,
                                  finding.others == 1 ? " differs" : "s differ"));
    return saying(finding.result, words, finding.words);
}

void outputs_note_variation(const RunCell *earlier, const RunCell *later)
{
    if (!outputs_are_alike(earlier, later))
        return;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const GPtrArray *outputs = later->cell->variants[role].outputs;
        for (guint i = 0; i < outputs->len; i++) {
            Output *output = outputs->pdata[i];
            Pair pair = pair_named(earlier, later, role, output->name);
            g_autofree char *words = NULL;
            const ResultChange result = compare_pair(&pair, &words);
            output->varies |= result == RESULT_VARIES || result == RESULT_CHANGED;
        }
    }
}
