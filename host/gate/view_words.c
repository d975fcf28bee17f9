#include <math.h>

#include "gate/view.h"
#include "report/text.h"

const char *diff_shortfall(const Diff *diff)
{
    if (diff->interrupted)
        return "the gate was interrupted";
    return diff_has_nothing_in_common(diff)
               ? "nothing in common: no cell could be compared with a baseline and judged"
               : NULL;
}

char *diff_row_name(const DiffRow *row)
{
    const Cell *cell = diff_row_side(row)->cell;
    const char *kind = cell->evidence == EVIDENCE_CODE ? evidence_names[cell->evidence]
                       : cell->shape == SHAPE_FIXED    ? ""
                                                       : shape_names[cell->shape];
    if (!*kind && !*cell->options)
        return g_strdup(cell->probe);
    return g_strdup_printf("%s (%s%s%s)", cell->probe, kind, *kind && *cell->options ? ", " : "",
                           cell->options);
}

static const char *word_of(const Cell *cell, const Judgement *judgement)
{
    if (!cell)
        return "";
    return cell->status == STATUS_OK && judgement->verdict != VERDICT_NONE
               ? verdict_names[judgement->verdict]
               : status_names[cell->status];
}

char *diff_row_verdicts(const DiffRow *row)
{
    const char *before = word_of(row->before.cell, &row->comparison.old_judgement);
    const char *after = word_of(row->after.cell, &row->comparison.judgement);
    if (!*before || g_str_equal(before, after))
        return g_strdup(g_str_equal(after, status_names[STATUS_OK]) ? "" : after);
    return *after ? g_strconcat(before, " -> ", after, NULL) : g_strconcat("was ", before, NULL);
}

const char *diff_row_grounds(const DiffRow *row)
{
    const Cell *cell = row->after.cell;
    const char *reason = row->comparison.reason;
    return !*reason && cell && cell->status != STATUS_OK && cell->note ? cell->note : reason;
}

Role diff_row_role(const DiffRow *row)
{
    const KernelChange *kernels = row->comparison.kernels;
    if (row->comparison.change != CHANGE_IMPROVED || row->comparison.verdict_worse)
        return row->comparison.worst;
    return kernels[ROLE_HAND].slowdown < kernels[ROLE_PLAIN].slowdown ? ROLE_HAND : ROLE_PLAIN;
}

const char *diff_row_kernel(const DiffRow *row, Role role)
{
    const Measurement *variants = diff_row_side(row)->cell->variants;
    if (variants[ROLE_HAND].kernel)
        return role_names[role];
    return variants[ROLE_PLAIN].kernel ? variants[ROLE_PLAIN].kernel : "";
}

char *diff_cost_text(double cost, CostUnit unit)
{
    if (!isfinite(cost))
        return g_strdup("");
    if (unit == UNIT_TRIP || unit == UNIT_LAUNCH)
        return g_strdup(time_text(cost).text);
    return g_strdup(amount_text(cost, unit == UNIT_BYTES ? "bytes" : "instr.").text);
}

char *diff_factor_text(double factor)
{
    return g_strdup(isfinite(factor) ? ratio_text(factor).text : "");
}

char *diff_row_times(const DiffRow *row)
{
    const Role role = diff_row_role(row);
    const KernelChange *kernel = &row->comparison.kernels[role];
    g_autofree char *before = diff_cost_text(kernel->before, kernel->unit);
    g_autofree char *after = diff_cost_text(kernel->after, kernel->unit);
    g_autofree char *factor = diff_factor_text(kernel->slowdown);
    if (!*before && !*after)
        return g_strdup("");
    const char *between = !*before ? "" : *after ? " -> " : " before";
    return g_strdup_printf("%s %s%s%s%s%s%s", diff_row_kernel(row, role), before, between, after,
                           *factor ? " (" : "", factor, *factor ? ")" : "");
}
