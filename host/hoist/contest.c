#include "hoist/contest.h"

static void contest_free(void *data)
{
    Contest *contest = data;
    for (guint i = 0; i < contest->trials->len; i++) {
        Answer *answers = g_array_index(contest->trials, Trial, i).answers;
        for (guint d = 0; d < contest->devices; d++)
            g_free(answers[d].failure);
        g_free(answers);
    }
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        g_clear_pointer(&contest->edits[i], g_ptr_array_unref);
    g_array_unref(contest->trials);
    g_ptr_array_unref(contest->before);
    g_ptr_array_unref(contest->after);
    g_free(contest);
}

static void group_free(void *data)
{
    Group *group = data;
    g_ptr_array_unref(group->workloads);
    g_ptr_array_unref(group->findings);
    g_ptr_array_unref(group->contests);
    g_free(group);
}

static bool has(const GPtrArray *list, const void *item)
{
    for (guint i = 0; i < list->len; i++)
        if (list->pdata[i] == item)
            return true;
    return false;
}

static void join(Group *group, Workload *workload, GHashTable *joined)
{
    if (!g_hash_table_add(joined, workload))
        return;
    g_ptr_array_add(group->workloads, workload);
    for (guint i = 0; i < workload->findings->len; i++) {
        Finding *finding = workload->findings->pdata[i];
        if (has(group->findings, finding))
            continue;
        g_ptr_array_add(group->findings, finding);
        for (guint w = 0; w < group->survey->workloads->len; w++)
            if (has(((const Workload *)group->survey->workloads->pdata[w])->findings, finding))
                join(group, group->survey->workloads->pdata[w], joined);
    }
}

GPtrArray *groups_new(Survey *survey, Judge *judge)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < survey->workloads->len; i++) {
        Workload *workload = survey->workloads->pdata[i];
        if (workload->findings->len == 0 || g_hash_table_contains(joined, workload))
            continue;
        Group *group = g_new(Group, 1);
        *group = (Group){survey, judge, g_ptr_array_new(), g_ptr_array_new(),
                         g_ptr_array_new_with_free_func(contest_free)};
        join(group, workload, joined);
        g_ptr_array_add(groups, group);
    }
    return groups;
}

/* Adds the findings to `copy`, and returns their edits; NULL when they clash. */
static GPtrArray *take_set(GPtrArray *copy, const GPtrArray *findings)
{
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    for (guint i = 0; findings && i < findings->len; i++) {
        g_ptr_array_add(copy, findings->pdata[i]);
        if (!edits_merge(edits, ((const Finding *)findings->pdata[i])->edits))
            return NULL;
    }
    return g_steal_pointer(&edits);
}

/* Two empty sets test the launches themselves. */
static bool is_concerned(const Contest *contest, const Workload *workload)
{
    for (guint i = 0; i < workload->findings->len; i++)
        if (has(contest->before, workload->findings->pdata[i]) !=
            has(contest->after, workload->findings->pdata[i]))
            return true;
    return contest->after->len == 0;
}

Contest *contest_add(Group *group, const GPtrArray *before, const GPtrArray *after,
                     const Finding *control)
{
    Contest *contest = g_new(Contest, 1);
    *contest =
        (Contest){g_ptr_array_new(), g_ptr_array_new(), control,
                  g_array_new(FALSE, FALSE, sizeof(Trial)), .devices = group->judge->devices->len};
    GPtrArray **edits = contest->edits;
    edits[0] = take_set(contest->before, before);
    edits[1] = take_set(contest->after, after);
    edits[2] = control ? g_ptr_array_new() : NULL;
    if (!edits[0] || !edits[1] || (control && !edits_merge(edits[2], control->control))) {
        contest_free(contest);
        return NULL;
    }
    for (guint i = 0; i < group->workloads->len; i++) {
        if (!is_concerned(contest, group->workloads->pdata[i]))
            continue;
        const Trial trial = {group->workloads->pdata[i],
                             {edits[0], edits[1], edits[2]},
                             g_new0(Answer, contest->devices)};
        g_array_append_val(contest->trials, trial);
    }
    g_ptr_array_add(group->contests, contest);
    return contest;
}

static void sum_up(Contest *contest)
{
    bool is_faster = false, is_worse = false, is_known = false;
    for (guint d = 0; d < contest->devices; d++) {
        const Answer *answer = contest_answer(contest, d);
        is_faster |= answer->is_faster;
        is_worse |= answer->is_slower || answer->is_wrong;
        is_known |= !answer->failure;
        if (answer->speedup.middle > contest->best.middle)
            contest->best = answer->speedup;
    }
    contest->is_safe = is_known && !is_worse;
    contest->is_gain = contest->is_safe && is_faster;
    contest->is_answered = true;
}

void contests_run(Group *group)
{
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    for (guint i = 0; i < group->contests->len; i++) {
        const Contest *contest = group->contests->pdata[i];
        if (!contest->is_answered)
            g_array_append_vals(trials, contest->trials->data, contest->trials->len);
    }
    if (trials->len > 0)
        group->judge->answer(group->judge, group->survey, (Trial *)trials->data, trials->len);
    for (guint i = 0; i < group->contests->len; i++)
        sum_up(group->contests->pdata[i]);
}

static int rank(const Answer *answer)
{
    return answer->is_wrong ? 4 : answer->is_slower ? 3 : answer->is_faster ? 2 : !answer->failure;
}

const Answer *contest_answer(const Contest *contest, guint device)
{
    const Answer *chosen = &g_array_index(contest->trials, Trial, 0).answers[device];
    for (guint i = 1; i < contest->trials->len; i++) {
        const Answer *answer = &g_array_index(contest->trials, Trial, i).answers[device];
        if (rank(answer) > rank(chosen) ||
            (rank(answer) == rank(chosen) && answer->speedup.middle > chosen->speedup.middle))
            chosen = answer;
    }
    return chosen;
}
