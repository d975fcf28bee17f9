#include "gate/compare.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "run/identity.h"

const char *const change_names[] = {"regressed",    "lost", "unclear",   "improved",
                                    "incomparable", "new",  "unchanged", NULL};
const char *const result_names[] = {"", "same", "varies", "unclear", "lost", "changed", NULL};

const char CHANGED_RESULT[] = "changed result: ";

static constexpr double GPU_THRESHOLD = 1.10;
static constexpr double CPU_THRESHOLD = 1.35;

double device_threshold(const Device *device)
{
    return device->type == DEVICE_CPU ? CPU_THRESHOLD : GPU_THRESHOLD;
}

static double default_threshold(const Run *run, const Cell *cell)
{
    return cell_shares_cores(run, cell) ? CPU_THRESHOLD : device_threshold(&run->device);
}

bool same_probe(const RunCell *a, const RunCell *b)
{
    return a->cell && b->cell && g_str_equal(a->fingerprint, b->fingerprint);
}

static bool same_sizes(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(gint64)) == 0);
}

bool same_range(const Cell *a, const Cell *b)
{
    return same_sizes(a->global, b->global);
}

RunCell run_cell_outputs(const RunCell *side)
{
    return side->outputs_cell ? (RunCell){.run = side->outputs_run,
                                          .probe = side->probe,
                                          .cell = side->outputs_cell,
                                          .fingerprint = side->fingerprint}
                              : *side;
}

guint32 run_cell_seed(const RunCell *side)
{
    return (guint32)(side->cell->seed != UNKNOWN ? side->cell->seed : side->run->seed);
}

/* A kernel that runs wild ends in one or the other by chance. */
static Status kind_of_failure(const Cell *cell)
{
    return cell->status == STATUS_TIMEOUT ? STATUS_CRASHED : cell->status;
}

bool run_failures_stand(const Run *run)
{
    return run->gate == GATE_ACCEPTED || run->gate == GATE_PASSED;
}

bool failure_is_open(const RunCell *before, const RunCell *after)
{
    return after->cell && cell_failed(after->cell) &&
           !(same_probe(before, after) && run_failures_stand(before->run) &&
             kind_of_failure(before->cell) == kind_of_failure(after->cell));
}

static void add_reason(Comparison *comparison, const char *lead, const char *words)
{
    if (words && !strstr(comparison->reason, words))
        text_take(
            &comparison->reason,
            g_strconcat(comparison->reason, *comparison->reason ? "; " : "", lead, words, NULL));
}

static Change because(Change change, Comparison *comparison, const char *words)
{
    add_reason(comparison, "", words);
    return change;
}

/* A factor of slowdown, with what the evidence shows of it. */
typedef struct {
    double value;
    double proven_slowdown, proven_speedup; /* it is at least this much slower, or faster */
    double most;
} Factor;

static Factor factor_of(const Cost *before, const Cost *after)
{
    const double step = MAX(before->step, after->step);
    const double seen = MAX(after->most - step, MIN(after->most, before->value));
    return (Factor){.value = after->value / before->value,
                    .proven_slowdown = (after->proven - step) / before->most,
                    .proven_speedup = (before->proven - step) / after->most,
                    .most = seen / before->least};
}

static Factor factor_over(Factor over, Factor under)
{
    return (Factor){.value = over.value / under.value,
                    .proven_slowdown = over.proven_slowdown / MAX(under.most, under.value),
                    .proven_speedup = over.proven_speedup * under.proven_slowdown,
                    .most = over.most / MAX(under.proven_slowdown, 0)};
}

/* The one rule. A NAN shows nothing. */
static Change judge_factor(Factor factor, double threshold)
{
    if (factor.proven_slowdown > threshold)
        return CHANGE_REGRESSED;
    if (!(factor.most <= threshold))
        return CHANGE_UNCLEAR;
    return factor.proven_speedup > threshold ? CHANGE_IMPROVED : CHANGE_UNCHANGED;
}

/* Why the two cells' times do not compare, or NULL. */
static const char *other_conditions(const RunCell *before, const RunCell *after)
{
    if (after->cell->evidence == EVIDENCE_CODE)
        return NULL;
    if (!run_same_machine(before->run, after->run))
        return "the baseline is another machine's";
    /* A parallel launch has as many work-groups for each compute unit, however many there are. */
    return same_sizes(before->cell->local, after->cell->local)
               ? NULL
               : "its work-groups have another size";
}

/* Some compilers count an array that left the registers as private memory, not as a spill. This
 * counts those bytes of `one` that `two` reports as well. */
static gint64 spilled(const Resources *one, const Resources *two)
{
    const gint64 spills = two->spill_bytes == UNKNOWN ? 0 : one->spill_bytes;
    const gint64 in_memory = two->private_bytes == UNKNOWN ? 0 : one->private_bytes;
    return MAX(MAX(spills, in_memory), 0);
}

/* A count of instructions does not show what spills cost, so code is held to those as well. */
static Change compare_spills(const Cell *before, const Cell *after, Role role, double threshold,
                             Comparison *comparison)
{
    const Resources *old = &before->variants[role].resources,
                    *now = &after->variants[role].resources;
    const gint64 was = spilled(old, now), is = spilled(now, old);
    if ((double)MAX(was, is) <= threshold * (double)MIN(was, is))
        return CHANGE_UNCHANGED;
    g_autofree char *words = g_strdup_printf(
        "%s spills %" G_GINT64_FORMAT " bytes, was %" G_GINT64_FORMAT, role_names[role], is, was);
    return because(is > was ? CHANGE_REGRESSED : CHANGE_IMPROVED, comparison, words);
}

typedef struct {
    Cost before, after;
    Factor factor;
} Kernel;

static Kernel read_kernel(const RunCell *before, const RunCell *after, Role role,
                          Comparison *comparison)
{
    const CostUnit unit = cost_unit_of(before->cell, after->cell, role);
    Kernel kernel = {.before = cost_of(before->run, before->cell, role, unit),
                     .after = cost_of(after->run, after->cell, role, unit)};
    kernel.factor = factor_of(&kernel.before, &kernel.after);
    /* A loop that was cut short looks like one that was deleted. */
    const bool went_flat = unit == UNIT_TRIP && after->cell->variants[role].flat;
    if (went_flat)
        kernel.factor.most = NAN;
    comparison->looks_slower |=
        kernel.after.most - kernel.after.step > comparison->threshold * kernel.before.value;
    comparison->untimeable |=
        went_flat || (isnan(kernel.after.value) && !isnan(kernel.before.value));
    comparison->kernels[role] =
        (KernelChange){kernel.before.value, kernel.after.value, unit, kernel.factor.value};
    return kernel;
}

static void add_doubts(const Kernel *kernel, double threshold, Comparison *comparison)
{
    const bool looks_slower = !(kernel->after.most / kernel->before.value <= threshold);
    if (kernel->after.doubt &&
        (looks_slower || !kernel->before.doubt || !(kernel->after.least > 0)))
        add_reason(comparison, "", kernel->after.doubt);
    else if (kernel->before.doubt)
        add_reason(comparison, "in the baseline ", kernel->before.doubt);
    else
        add_reason(comparison, "", "the best passes fall on both sides of the threshold");
}

static Change compare_ratio(const Kernel *kernels, Role roles, const char *why, double threshold,
                            Comparison *comparison)
{
    comparison->by_ratio = true;
    for (Role role = 0; role < roles; role++)
        comparison->kernels[role].slowdown = NAN;
    if (roles < SHIPPED_ROLES)
        return because(CHANGE_INCOMPARABLE, comparison, why);
    const Kernel *plain = &kernels[ROLE_PLAIN], *hand = &kernels[ROLE_HAND];
    const Factor factor = factor_over(plain->factor, hand->factor);
    comparison->kernels[ROLE_PLAIN].slowdown = factor.value;
    const Change change = judge_factor(factor, threshold);
    g_autofree char *words =
        g_strdup_printf("plain/hand %.3g -> %.3g, as %s", plain->before.value / hand->before.value,
                        plain->after.value / hand->after.value, why);
    add_reason(comparison, "", change == CHANGE_UNCHANGED || isnan(factor.value) ? NULL : words);
    for (Role role = 0; change == CHANGE_UNCLEAR && role < roles; role++)
        add_doubts(&kernels[role], threshold, comparison);
    return change;
}

/* Work that is hoisted out of the loop is in no trip's cost. Where that fared worse, it stands for
 * the kernel. */
static void consider_outside_loop(const RunCell *before, const RunCell *after, Role role,
                                  Kernel *kernel, Comparison *comparison)
{
    Kernel outside = {.before = cost_outside_loop(before->run, before->cell, role),
                      .after = cost_outside_loop(after->run, after->cell, role)};
    const Cost *old = &outside.before, *now = &outside.after;
    outside.factor = (Factor){.value = now->value / old->value,
                              .proven_slowdown = (now->proven - now->step) / old->most,
                              .most = (now->value - now->step) / old->most};
    const double threshold = comparison->threshold;
    if (comparison->kernels[role].unit != UNIT_TRIP || !(outside.factor.most > threshold) ||
        judge_factor(outside.factor, threshold) >= judge_factor(kernel->factor, threshold))
        return;
    *kernel = outside;
    comparison->kernels[role] =
        (KernelChange){old->value, now->value, UNIT_LAUNCH, outside.factor.value};
    comparison->looks_slower = true;
    add_reason(comparison, "", "the time outside the loop grew, as a launch at one trip shows");
}

static Change compare_costs(const RunCell *before, const RunCell *after, double threshold,
                            Comparison *comparison)
{
    const Role roles =
        before->cell->variants[ROLE_HAND].kernel && after->cell->variants[ROLE_HAND].kernel
            ? SHIPPED_ROLES
            : ROLE_HAND;
    Kernel kernels[SHIPPED_ROLES];
    for (Role role = 0; role < roles; role++)
        kernels[role] = read_kernel(before, after, role, comparison);
    const char *other = other_conditions(before, after);
    if (other) {
        const Change change = compare_ratio(kernels, roles, other, threshold, comparison);
        /* On one machine, a steady ratio does not show that nothing got slower. */
        return run_same_machine(before->run, after->run) && change > CHANGE_UNCLEAR
                   ? because(CHANGE_UNCLEAR, comparison, other)
                   : change;
    }

    Change change = CHANGE_UNCHANGED;
    for (Role role = 0; role < roles; role++) {
        consider_outside_loop(before, after, role, &kernels[role], comparison);
        const Change own = judge_factor(kernels[role].factor, threshold);
        const Change spills =
            after->cell->evidence == EVIDENCE_CODE
                ? compare_spills(before->cell, after->cell, role, threshold, comparison)
                : CHANGE_UNCHANGED;
        change = MIN(change, MIN(own, spills));
        const double worst = comparison_slowdown(comparison);
        if (isnan(worst) || kernels[role].factor.value > worst)
            comparison->worst = role;
    }
    for (Role role = 0; change == CHANGE_UNCLEAR && role < roles; role++)
        if (judge_factor(kernels[role].factor, threshold) == CHANGE_UNCLEAR)
            add_doubts(&kernels[role], threshold, comparison);
    return change;
}

static Change compare_failure(const RunCell *before, const RunCell *after, Comparison *comparison)
{
    if (kind_of_failure(before->cell) == kind_of_failure(after->cell))
        return because(same_probe(before, after) ? CHANGE_UNCHANGED : CHANGE_INCOMPARABLE,
                       comparison, "it failed in the baseline too, so it is not timed");
    return because(CHANGE_REGRESSED, comparison, after->cell->note);
}

static Change decide(const RunCell *before, const RunCell *after, double threshold,
                     Comparison *comparison)
{
    const Cell *old = before->cell, *now = after->cell;
    if (!old || !now)
        return now ? CHANGE_NEW : CHANGE_LOST;
    if (cell_failed(now))
        return compare_failure(before, after, comparison);
    if (!same_probe(before, after))
        return because(CHANGE_INCOMPARABLE, comparison, "the probe was edited");
    if (now->status == STATUS_SKIPPED && old->status == STATUS_SKIPPED)
        return CHANGE_UNCHANGED;
    if (now->status == STATUS_SKIPPED)
        return because(cell_failed(old) ? CHANGE_INCOMPARABLE : CHANGE_LOST, comparison, now->note);
    if (old->status != STATUS_OK)
        return cell_failed(old) ? because(CHANGE_IMPROVED, comparison, "it no longer fails")
                                : because(CHANGE_NEW, comparison, "it is no longer skipped");
    if (g_strcmp0(old->isa, now->isa) != 0)
        return because(CHANGE_INCOMPARABLE, comparison, "a different kind of code was read");
    if (threshold <= 0)
        threshold = MAX(default_threshold(before->run, old), default_threshold(after->run, now));
    comparison->threshold = threshold;
    return compare_costs(before, after, threshold, comparison);
}

/* How well plain fares; 0 when the verdict does not say. */
static int merit(Verdict verdict)
{
    static const int merits[VERDICT_UNCLEAR + 1] = {[VERDICT_YES] = 3,  [VERDICT_PARTIAL] = 2,
                                                    [VERDICT_NO] = 1,   [VERDICT_SLOWER] = 3,
                                                    [VERDICT_SAME] = 2, [VERDICT_FASTER] = 1};
    return merits[verdict];
}

/* A cell that is new or lost still shows the times that it has. */
static void show_lone_costs(const RunCell *side, bool is_new, Comparison *comparison)
{
    for (Role role = 0; role < SHIPPED_ROLES; role++) {
        KernelChange *kernel = &comparison->kernels[role];
        if (!side->cell || side->cell->status != STATUS_OK || !side->cell->variants[role].kernel)
            continue;
        const CostUnit unit = cost_unit_of(side->cell, side->cell, role);
        if (isnan(kernel->before) || kernel->unit == unit) {
            *(is_new ? &kernel->after : &kernel->before) =
                cost_of(side->run, side->cell, role, unit).value;
            kernel->unit = unit;
        }
    }
}

Comparison compare_cells(const RunCell *before, const RunCell *after, ResultChange result,
                         const char *result_words, double threshold)
{
    Comparison comparison = {.result = result, .reason = g_strdup("")};
    for (Role role = 0; role < SHIPPED_ROLES; role++)
        comparison.kernels[role] = (KernelChange){.before = NAN, .after = NAN, .slowdown = NAN};
    show_lone_costs(before, false, &comparison);
    show_lone_costs(after, true, &comparison);
    if (before->cell)
        comparison.old_judgement = judge_cell(before->cell);
    if (after->cell)
        comparison.judgement = judge_cell(after->cell);
    const int now = merit(comparison.judgement.verdict);
    comparison.verdict_worse =
        same_probe(before, after) && now > 0 && now < merit(comparison.old_judgement.verdict);

    comparison.change = decide(before, after, threshold, &comparison);
    /* The variants' check has its own words for wrong outputs, which blame the probe. */
    if (result == RESULT_CHANGED) {
        comparison.change = CHANGE_REGRESSED;
        text_take(&comparison.reason, g_strdup(""));
    } else if (result >= RESULT_UNCLEAR) {
        comparison.change =
            MIN(comparison.change, result == RESULT_LOST ? CHANGE_LOST : CHANGE_UNCLEAR);
    }
    add_reason(&comparison, result == RESULT_CHANGED ? CHANGED_RESULT : "", result_words);
    return comparison;
}

void comparison_clear(Comparison *comparison)
{
    g_clear_pointer(&comparison->reason, g_free);
}

double comparison_slowdown(const Comparison *comparison)
{
    return comparison->kernels[comparison->worst].slowdown;
}
