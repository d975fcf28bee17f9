#include "hoist/comparison.h"

static void comparison_free(void *data)
{
    Comparison *comparison = data;
    for (guint i = 0; i < comparison->trials->len; i++) {
        Answer *answers = g_array_index(comparison->trials, Trial, i).answers;
        for (guint d = 0; d < comparison->devices; d++)
            g_free(answers[d].failure);
        g_free(answers);
    }
    for (guint i = 0; i < VARIANT_LIMIT; i++)
        g_clear_pointer(&comparison->edits[i], g_ptr_array_unref);
    g_array_unref(comparison->trials);
    g_ptr_array_unref(comparison->before);
    g_ptr_array_unref(comparison->after);
    g_free(comparison);
}

static void group_free(void *data)
{
    Group *group = data;
    g_ptr_array_unref(group->workloads);
    g_ptr_array_unref(group->findings);
    g_ptr_array_unref(group->comparisons);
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
                         g_ptr_array_new_with_free_func(comparison_free)};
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
static bool is_concerned(const Comparison *comparison, const Workload *workload)
{
    for (guint i = 0; i < workload->findings->len; i++)
        if (has(comparison->before, workload->findings->pdata[i]) !=
            has(comparison->after, workload->findings->pdata[i]))
            return true;
    return comparison->after->len == 0;
}

Comparison *comparison_add(Group *group, const GPtrArray *before, const GPtrArray *after,
                           const Finding *control)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){g_ptr_array_new(), g_ptr_array_new(), control,
                               g_array_new(FALSE, FALSE, sizeof(Trial)),
                               .devices = group->judge->devices->len};
    GPtrArray **edits = comparison->edits;
    edits[0] = take_set(comparison->before, before);
    edits[1] = take_set(comparison->after, after);
    edits[2] = control ? g_ptr_array_new() : NULL;
    if (!edits[0] || !edits[1] || (control && !edits_merge(edits[2], control->control))) {
        comparison_free(comparison);
        return NULL;
    }
    for (guint i = 0; i < group->workloads->len; i++) {
        if (!is_concerned(comparison, group->workloads->pdata[i]))
            continue;
        const Trial trial = {group->workloads->pdata[i],
                             {edits[0], edits[1], edits[2]},
                             g_new0(Answer, comparison->devices)};
        g_array_append_val(comparison->trials, trial);
    }
    g_ptr_array_add(group->comparisons, comparison);
    return comparison;
}

static void sum_up(Comparison *comparison)
{
    bool is_faster = false, is_worse = false, is_known = false;
    for (guint d = 0; d < comparison->devices; d++) {
        const Answer *answer = comparison_answer(comparison, d);
        is_faster |= answer->is_faster;
        is_worse |= answer->is_slower || answer->is_wrong;
        is_known |= !answer->failure;
        if (answer->speedup.middle > comparison->best.middle)
            comparison->best = answer->speedup;
    }
    comparison->is_safe = is_known && !is_worse;
    comparison->is_gain = comparison->is_safe && is_faster;
    comparison->is_answered = true;
}

void comparisons_run(Group *group)
{
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    for (guint i = 0; i < group->comparisons->len; i++) {
        const Comparison *comparison = group->comparisons->pdata[i];
        if (!comparison->is_answered)
            g_array_append_vals(trials, comparison->trials->data, comparison->trials->len);
    }
    if (trials->len > 0)
        group->judge->answer(group->judge, group->survey, (Trial *)trials->data, trials->len);
    for (guint i = 0; i < group->comparisons->len; i++)
        sum_up(group->comparisons->pdata[i]);
}

static int rank(const Answer *answer)
{
    return answer->is_wrong ? 4 : answer->is_slower ? 3 : answer->is_faster ? 2 : !answer->failure;
}

const Answer *comparison_answer(const Comparison *comparison, guint device)
{
    const Answer *chosen = &g_array_index(comparison->trials, Trial, 0).answers[device];
    for (guint i = 1; i < comparison->trials->len; i++) {
        const Answer *answer = &g_array_index(comparison->trials, Trial, i).answers[device];
        if (rank(answer) > rank(chosen) ||
            (rank(answer) == rank(chosen) && answer->speedup.middle > chosen->speedup.middle))
            chosen = answer;
    }
    return chosen;
}
