#include "runner/passes.h"

#include "stats/stats.h"

/* Passes are dear where the inputs are large, but then each also lies far from the last. */
static constexpr double MOST_SECONDS = 3;
enum { FEWEST_PASSES = 3 };

PassPlan passes_usual(const Device *device)
{
    return (PassPlan){.count = device->type == DEVICE_CPU ? CPU_PASSES : GPU_PASSES, .gap = 0.15};
}

static double lower_median(double *values, guint count)
{
    stats_median(values, count); /* sorts them */
    return values[(count - 1) / 2];
}

/* Takes in one of `parts` equal parts of the samples. The lower median passes over a cold launch
 * and a lucky one alike. */
static void add_part(const Measurement *pass, guint part, guint parts, Measurement *variant)
{
    const guint first = pass->samples->len * part / parts;
    const guint count = pass->samples->len * (part + 1) / parts - first;
    g_autofree double *times = g_new(double, count);
    for (guint i = 0; i < count; i++)
        times[i] = (double)g_array_index(pass->samples, gint64, first + i);
    const gint64 median = count > 0 ? (gint64)lower_median(times, count) : G_MAXINT64;
    g_array_append_val(variant->passes, median);
    for (guint i = 0; i < pass->overhead->len; i++) {
        const gint64 overhead = g_array_index(pass->overhead, gint64, i);
        if (!variant->least_overhead || overhead < variant->least_overhead)
            variant->least_overhead = overhead;
    }
}

static void add_pass(Passes *passes, const Cell *pass, guint part, guint parts, gint64 load,
                     Cell *cell)
{
    for (guint i = 0; i < MIN(cell_variant_count(cell), SHIPPED_ROLES); i++)
        add_part(&pass->variants[i], part, parts, &cell->variants[i]);
    /* The best pass is no slower than those that met this load or less, which are half of all. */
    passes->loads[passes->taken++] = (double)load;
    cell->load = (gint64)lower_median(passes->loads, passes->taken);
}

static double seconds_sampled(const Cell *cell)
{
    double nanoseconds = 0;
    for (guint i = 0; i < cell_variant_count(cell); i++)
        for (guint round = 0; round < cell->variants[i].samples->len; round++)
            nanoseconds += (double)g_array_index(cell->variants[i].samples, gint64, round);
    return nanoseconds * 1e-9;
}

static void wait_a_gap(Passes *passes, PassPlan plan)
{
    passes->due = g_get_monotonic_time() + (gint64)(plan.gap * G_USEC_PER_SEC);
}

void passes_begin(Passes *passes, PassPlan plan, const Launch *launch, gint64 load, Cell *cell)
{
    const guint rounds = cell->variants[ROLE_PLAIN].samples->len;
    if (plan.count == 0 || rounds == 0)
        return;
    /* The rounds of a slow kernel lie apart already. */
    const bool is_whole =
        seconds_sampled(cell) >= plan.count * plan.gap || launch_times_first_launch(launch);
    const guint parts = is_whole ? MIN(plan.count, rounds) : 1;
    for (guint part = 0; part < parts; part++)
        add_pass(passes, cell, part, parts, load, cell);
    passes->left = is_whole ? 0 : plan.count - 1;
    wait_a_gap(passes, plan);
}

void passes_add(Passes *passes, PassPlan plan, const Cell *pass, double seconds, gint64 load,
                Cell *cell)
{
    if (pass)
        add_pass(passes, pass, 0, 1, load, cell);
    passes->spent += seconds;
    passes->left =
        passes->taken >= FEWEST_PASSES && passes->spent > MOST_SECONDS ? 0 : passes->left - 1;
    wait_a_gap(passes, plan);
}
