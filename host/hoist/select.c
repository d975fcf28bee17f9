#include "hoist/select.h"

#include <string.h>

#include "hoist/choice.h"
#include "os/interrupt.h"

/* A smaller rewrite is preferred while it gains this share of what the best one does. */
static constexpr double AS_GOOD = 0.97;

/* `set`, which may be NULL, against itself with one finding more. */
static Contest *try_adding(const Choice *choice, GPtrArray *set, Finding *finding,
                           const Finding *control)
{
    g_autoptr(GPtrArray) more = set ? g_ptr_array_copy(set, NULL, NULL) : g_ptr_array_new();
    g_ptr_array_add(more, finding);
    return contest_add(choice->group, set, more, control);
}

/* The smallest of the untried rewrites that may gain alone as much as any of them. */
static Candidate *next_best(const Choice *choice, GHashTable *tried)
{
    Candidate *chosen = NULL;
    double best = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < choice->candidates->len; i++) {
            Candidate *candidate = choice_candidate(choice, i);
            if (!candidate->alone->is_gain || g_hash_table_contains(tried, candidate))
                continue;
            best = MAX(best, candidate->alone->best.low);
            if (pass == 1 && candidate->alone->best.high >= best * AS_GOOD &&
                (!chosen ||
                 edits_size(candidate->finding->edits) < edits_size(chosen->finding->edits)))
                chosen = candidate;
        }
    }
    return chosen;
}

static void keep_those_that_add(Choice *choice)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (Candidate *next; (next = next_best(choice, tried)); g_hash_table_add(tried, next)) {
        const bool is_free =
            choice->kept->len == 0 || finding_adds_nothing(choice->kept, next->finding);
        next->beside = is_free ? NULL : try_adding(choice, choice->kept, next->finding, NULL);
        contests_run(choice->group);
        if (is_free || (next->beside && next->beside->is_gain))
            g_ptr_array_add(choice->kept, next->finding);
    }
}

/* Some only gain together, as two loads do of which either stalls the loop. */
static void keep_those_that_add_together(Choice *choice)
{
    g_autoptr(GPtrArray) all = g_ptr_array_copy(choice->kept, NULL, NULL);
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        edits_merge(edits, ((const Finding *)all->pdata[i])->edits);
    for (guint i = 0; i < choice->candidates->len; i++) {
        const Candidate *candidate = choice_candidate(choice, i);
        const guint before = edits->len;
        if (candidate->alone->is_safe && !candidate->alone->is_gain &&
            edits_merge(edits, candidate->finding->edits) && edits->len > before)
            g_ptr_array_add(all, candidate->finding);
    }
    if (all->len < 2 || all->len == choice->kept->len)
        return;
    const Contest *together = contest_add(choice->group, choice->kept, all, NULL);
    contests_run(choice->group);
    if (!together->is_gain)
        return;
    /* Each is held against the whole set, so that small losses cannot add up. */
    g_autoptr(GPtrArray) needed = g_ptr_array_copy(all, NULL, NULL);
    for (guint i = all->len; i-- > choice->kept->len && needed->len > choice->kept->len + 1;) {
        void *finding = g_ptr_array_remove_index(needed, i);
        const Contest *loss = contest_add(choice->group, needed, all, NULL);
        contests_run(choice->group);
        if (loss->is_gain)
            g_ptr_array_insert(needed, (gint)i, finding);
    }
    for (guint i = 0; i < choice->candidates->len; i++) {
        Candidate *candidate = choice_candidate(choice, i);
        if (!choice_keeps(choice, candidate->finding) &&
            g_ptr_array_find(needed, candidate->finding, NULL)) {
            g_ptr_array_add(choice->kept, candidate->finding);
            candidate->beside = together;
        }
    }
}

static bool is_same_loop(const Finding *a, const Finding *b)
{
    return a->loop == b->loop && strcmp(a->path, b->path) == 0;
}

/* restrict changes each loop that another rewrite would have needed it for. */
static bool was_rewritten(const Choice *choice, const Finding *unroll)
{
    bool has_restrict = false, needs_restrict = false;
    for (guint i = 0; i < choice->candidates->len; i++) {
        const Finding *finding = choice_candidate(choice, i)->finding;
        if (choice_keeps(choice, finding) && is_same_loop(finding, unroll))
            return true;
        has_restrict |= choice_keeps(choice, finding) && finding->kind == KIND_RESTRICT;
        needs_restrict |= finding->assumes_restrict && is_same_loop(finding, unroll);
    }
    return has_restrict && needs_restrict;
}

static void keep_unrolling(Choice *choice)
{
    g_autoptr(GArray) tries = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < choice->group->findings->len; i++) {
        Finding *finding = choice->group->findings->pdata[i];
        const Contest *gain = finding->kind == KIND_UNROLL && was_rewritten(choice, finding)
                                  ? try_adding(choice, choice->kept, finding, NULL)
                                  : NULL;
        if (gain)
            g_array_append_vals(tries, &(Candidate){finding, gain, NULL, gain}, 1);
    }
    contests_run(choice->group);
    /* A loop's factors rise, and a greater one must earn its code. */
    for (guint i = 0; i < tries->len;) {
        const Candidate *first = &g_array_index(tries, Candidate, i), *best = NULL;
        for (; i < tries->len &&
               is_same_loop(g_array_index(tries, Candidate, i).finding, first->finding);
             i++) {
            const Candidate *next = &g_array_index(tries, Candidate, i);
            if (next->alone->is_gain &&
                (!best || next->alone->best.low * AS_GOOD > best->alone->best.middle))
                best = next;
        }
        if (best) {
            g_array_append_vals(choice->candidates, best, 1);
            g_ptr_array_add(choice->kept, best->finding);
        }
    }
}

/* The best of many tries is flattered by its luck, so the choice must prove itself once more. */
static void confirm(Choice *choice)
{
    if (choice->kept->len > 0)
        choice->whole = contest_add(choice->group, NULL, choice->kept, NULL);
    for (guint i = 0; i < choice->candidates->len; i++) {
        Candidate *candidate = choice_candidate(choice, i);
        bool is_open = false, is_wrong = false;
        for (guint d = 0; d < candidate->alone->devices; d++) {
            const Answer *answer = contest_answer(candidate->alone, d);
            is_open |= !answer->failure && !answer->is_faster;
            is_wrong |= answer->is_wrong;
        }
        if (is_open && candidate->finding->control->len > 0 &&
            (candidate->alone->is_gain || !choice_keeps(choice, candidate->finding)))
            candidate->control = try_adding(choice, NULL, candidate->finding, candidate->finding);
        if (is_wrong && !choice->launch)
            choice->launch = contest_add(choice->group, NULL, NULL, NULL);
    }
    contests_run(choice->group);
    for (guint i = 0; choice->whole && choice->whole->is_gain && i < choice->kept->len; i++)
        ((Finding *)choice->kept->pdata[i])->in_patch = true;
}

/* `patch` has the edits of earlier groups, and gains those of this one. */
static void choose(Group *group, GPtrArray *patch)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    Choice choice = {group, candidates, kept, NULL, NULL};
    for (guint i = 0; i < group->findings->len; i++) {
        Finding *finding = group->findings->pdata[i];
        /* Two kernels may each want one helper changed in their own way. */
        g_autoptr(GPtrArray) with = g_ptr_array_copy(patch, NULL, NULL);
        if (!edits_merge(with, finding->edits))
            finding_refuse(finding, "the patch changes the same text for another kernel");
        else if (finding->kind != KIND_UNROLL)
            g_array_append_vals(
                candidates,
                &(Candidate){finding, try_adding(&choice, NULL, finding, NULL), NULL, NULL}, 1);
    }
    contests_run(group);
    keep_those_that_add(&choice);
    keep_those_that_add_together(&choice);
    if (!group->judge->only_counts)
        keep_unrolling(&choice);
    confirm(&choice);
    choice_record(&choice);
    for (guint i = 0; choice.whole && choice.whole->is_gain && i < kept->len; i++)
        edits_merge(patch, ((const Finding *)kept->pdata[i])->edits);
}

/* A reciprocal is slower than a division on many devices, so it is never taken on trust. */
static void settle_untimed(Finding *finding, GPtrArray *edits, const Judge *judge)
{
    const bool is_trusted = !finding->refusal && !finding->awaits_judge && !*finding->assumes &&
                            finding->kind != KIND_DIVISION;
    finding->in_patch = is_trusted && edits_merge(edits, finding->edits);
    const char *left_out = finding->in_patch ? ""
                           : finding->awaits_judge
                               ? "; not in the patch, as no probe launches this code"
                               : "; not in the patch without a launch";
    g_autofree char *note = finding->refusal ? g_strdup(finding->refusal)
                                             : g_strconcat(finding->action, left_out, NULL);
    for (guint d = 0; d < (judge ? judge->devices->len : 1); d++)
        finding_add_result(finding, judge ? judge->devices->pdata[d] : "",
                           finding->refusal ? OUTCOME_REFUSED : OUTCOME_UNTIMED, note);
}

static const Ruling *best_result(const Finding *finding)
{
    const Ruling *best = finding->results->pdata[0];
    for (guint i = 1; i < finding->results->len; i++) {
        const Ruling *result = finding->results->pdata[i];
        if (result->outcome < best->outcome ||
            (result->outcome == best->outcome && result->speedup.middle > best->speedup.middle))
            best = result;
    }
    return best;
}

static int compare_findings(const void *a, const void *b)
{
    const Finding *x = *(const Finding *const *)a, *y = *(const Finding *const *)b;
    const Ruling *p = best_result(x), *q = best_result(y);
    if (p->outcome != q->outcome)
        return (int)p->outcome - (int)q->outcome;
    if (p->outcome == OUTCOME_PATCHED && p->speedup.middle != q->speedup.middle)
        return p->speedup.middle > q->speedup.middle ? -1 : 1;
    if (x->weight != y->weight)
        return x->weight > y->weight ? -1 : 1;
    return strcmp(x->path, y->path) != 0 ? strcmp(x->path, y->path)
                                         : (x->offset > y->offset) - (x->offset < y->offset);
}

void select_findings(Survey *survey, Judge *judge)
{
    g_autoptr(GPtrArray) groups = judge ? groups_new(survey, judge) : g_ptr_array_new();
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; i < groups->len && !interrupted(); i++)
        choose(groups->pdata[i], edits);
    /* A guess is worth a word only if it gains. */
    for (guint i = survey->findings->len; i-- > 0;) {
        Finding *finding = survey->findings->pdata[i];
        if (!finding_is_guess(finding) || finding->in_patch)
            continue;
        for (guint w = 0; w < survey->workloads->len; w++)
            g_ptr_array_remove(((Workload *)survey->workloads->pdata[w])->findings, finding);
        g_ptr_array_remove_index(survey->findings, i);
    }
    for (guint i = 0; i < survey->findings->len; i++)
        if (((const Finding *)survey->findings->pdata[i])->results->len == 0)
            settle_untimed(survey->findings->pdata[i], edits, judge);
    g_ptr_array_sort(survey->findings, compare_findings);
}

GPtrArray *select_edits(const Survey *survey)
{
    GPtrArray *edits = g_ptr_array_new();
    for (guint i = 0; i < survey->findings->len; i++) {
        const Finding *finding = survey->findings->pdata[i];
        if (finding->in_patch)
            edits_merge(edits, finding->edits);
    }
    return edits;
}
