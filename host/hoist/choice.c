#include "hoist/choice.h"

#include "base/text.h"
#include "hoist/select.h"

Candidate *choice_candidate(const Choice *choice, guint index)
{
    return &g_array_index(choice->candidates, Candidate, index);
}

bool finding_is_guess(const Finding *finding)
{
    return finding->kind == KIND_UNROLL || finding->kind == KIND_RESTRICT;
}

bool choice_keeps(const Choice *choice, const Finding *finding)
{
    return g_ptr_array_find(choice->kept, finding, NULL);
}

bool finding_adds_nothing(const GPtrArray *set, const Finding *finding)
{
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; i < set->len; i++)
        edits_merge(edits, ((const Finding *)set->pdata[i])->edits);
    const guint before = edits->len;
    return edits_merge(edits, finding->edits) && edits->len == before;
}

static const char *device_that_objects(const Choice *choice, const Contest *contest)
{
    for (guint d = 0; d < contest->devices; d++)
        if (contest_answer(contest, d)->is_slower || contest_answer(contest, d)->is_wrong)
            return choice->group->judge->devices->pdata[d];
    return NULL;
}

static bool is_only_restrict(const Choice *choice)
{
    bool is_only = choice->whole && choice->whole->is_gain;
    for (guint i = 0; is_only && i < choice->kept->len; i++)
        is_only = finding_is_guess(choice->kept->pdata[i]);
    return is_only;
}

/* Why a rewrite that is faster on this device is not in the patch. */
static char *why_left_out(const Choice *choice, const Candidate *candidate)
{
    const char *device = device_that_objects(choice, candidate->alone);
    if (device)
        return g_strdup_printf("it is faster here, but not on %s", device);
    if (candidate->finding->assumes_restrict && is_only_restrict(choice))
        return g_strdup("it is faster, but restrict alone gains as much");
    return g_strdup(choice_keeps(choice, candidate->finding)
                        ? "it seemed faster, but the gain did not show again"
                        : "it is faster alone, but adds nothing to the patch");
}

static char *why_no_gain(const Choice *choice, const Finding *finding, const Answer *answer,
                         bool is_hoisted)
{
    const bool is_carried =
        choice->whole && choice->whole->is_gain && finding_adds_nothing(choice->kept, finding);
    return g_strconcat(is_hoisted          ? "the compiler does it already"
                       : answer->is_slower ? "the rewrite is slower"
                                           : "the rewrite is no faster",
                       finding->in_patch ? "; it is in the patch for another device"
                       : is_carried      ? "; the patch moves it with another"
                                         : "",
                       NULL);
}

static void add_result(const Choice *choice, const Candidate *candidate, guint d)
{
    Finding *finding = candidate->finding;
    const bool only_together = finding->in_patch && !candidate->alone->is_gain;
    const Answer *answer = contest_answer(only_together ? candidate->beside : candidate->alone, d);
    const char *broken =
        choice->launch && answer->failure ? contest_answer(choice->launch, d)->failure : NULL;
    Outcome outcome = OUTCOME_NO_GAIN;
    g_autofree char *note = NULL;
    if (answer->failure) {
        outcome = answer->is_wrong && !broken ? OUTCOME_REFUSED : OUTCOME_UNTIMED;
        note = g_strconcat(broken             ? "the launch fails as it is: "
                           : answer->is_wrong ? "the rewrite failed its trial: "
                                              : "",
                           broken ? broken : answer->failure, NULL);
    } else if (finding->in_patch && answer->is_faster) {
        outcome = OUTCOME_PATCHED;
        note = g_strconcat(finding->action, only_together ? "; it gains only with the others" : "",
                           NULL);
    } else if (answer->is_faster) {
        note = why_left_out(choice, candidate);
    } else {
        const bool is_hoisted =
            candidate->control && contest_answer(candidate->control, d)->is_hoisted;
        outcome = is_hoisted ? OUTCOME_HOISTED : OUTCOME_NO_GAIN;
        note = why_no_gain(choice, finding, answer, is_hoisted);
    }
    if (answer->evidence)
        text_take(&note, g_strconcat(note, "; ", answer->evidence, NULL));
    Ruling *result =
        finding_add_result(finding, choice->group->judge->devices->pdata[d], outcome, note);
    result->has_speedup = answer->has_speedup;
    result->speedup = answer->speedup;
}

static void add_gains(const Choice *choice)
{
    const Group *group = choice->group;
    for (guint i = 0; choice->whole && choice->whole->is_gain && i < choice->whole->trials->len;
         i++) {
        const Trial *trial = &g_array_index(choice->whole->trials, Trial, i);
        for (guint d = 0; d < group->judge->devices->len; d++) {
            const Gain gain = {trial->workload, group->judge->devices->pdata[d],
                               trial->answers[d].speedup};
            if (trial->answers[d].has_speedup)
                g_ptr_array_add(group->survey->gains, g_memdup2(&gain, sizeof gain));
        }
    }
}

void choice_record(const Choice *choice)
{
    for (guint i = 0; i < choice->candidates->len; i++)
        for (guint d = 0; d < choice->group->judge->devices->len; d++)
            add_result(choice, choice_candidate(choice, i), d);
    add_gains(choice);
}
