#include "gate/expect.h"

#include "base/text.h"
#include "gate/outputs.h"
#include "gate/values.h"

/* Returns how many files there are. Without a launch it only counts them. */
static guint hand_over(const RunCell *before, Launch *launch)
{
    const GPtrArray *outputs = before->cell->variants[ROLE_PLAIN].outputs;
    guint count = 0;
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = outputs->pdata[i];
        g_autofree char *path = output->whole ? values_find(before->run, output->digest) : NULL;
        const int position = launch ? launch_find_arg(launch, output->name) : -1;
        count += path || output->expected;
        if (path && position >= 0)
            text_take(&((Arg *)launch->args->pdata[position])->expected, g_steal_pointer(&path));
    }
    return count;
}

static void keep_one_timing(Run *run, const Cell *kept)
{
    for (guint i = run->cells->len; i-- > 0;) {
        const Cell *cell = run->cells->pdata[i];
        if (cell != kept && cell->evidence == EVIDENCE_TIMING)
            g_ptr_array_remove_index(run->cells, i);
    }
}

char *expect_baseline(const CellSet *baseline, bool any, Run *run, Launch *launch)
{
    g_autoptr(CellSet) found = cells_of_run(run);
    const RunCell *chosen = NULL;
    g_autofree char *change = NULL;
    for (guint i = 0; i < found->list->len && !change; i++) {
        const RunCell *after = found->list->pdata[i];
        const RunCell kept = run_cell_outputs(cell_set_find(baseline, after->cell)),
                      *before = &kept;
        g_autofree char *words = NULL;
        if (!outputs_are_alike(before, after) || hand_over(before, NULL) == 0)
            continue;
        if (outputs_compare(before, after, &words) == RESULT_CHANGED)
            change = g_steal_pointer(&words);
        if (change || (any && !chosen))
            chosen = after;
    }
    if (!chosen)
        return NULL;
    const RunCell kept = run_cell_outputs(cell_set_find(baseline, chosen->cell)), *before = &kept;
    hand_over(before, launch);
    keep_one_timing(run, chosen->cell);
    return g_strdup_printf(
        "The expected outputs are those of the baseline, driver %s. %s%s.",
        before->run->device.driver,
        change ? "From the same source and inputs, this driver computes another result: "
               : "This driver agrees with them",
        change ? change : "");
}
