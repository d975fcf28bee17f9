#include "gate/recheck.h"

#include "base/text.h"
#include "os/interrupt.h"
#include "run/identity.h"
#include "runner/progress.h"

/* A change counts unless one of these measurements clears it. */
enum { MEASURED_AGAIN = 2 };

static Cell *cell_of(const Job *job, Shape shape, Evidence evidence)
{
    return cell_new(job->probe->info->name, job->options, shape, evidence);
}

static bool set_holds(GHashTable *keys, const Job *job, Shape shape, Evidence evidence)
{
    g_autoptr(Cell) cell = cell_of(job, shape, evidence);
    g_autofree char *key = cell_key(cell);
    return g_hash_table_contains(keys, key);
}

/* The jobs, cut down to the cells whose keys are in the set. */
static GArray *jobs_for(const GArray *jobs, GHashTable *keys)
{
    GArray *fewer = g_array_new(FALSE, FALSE, sizeof(Job));
    for (guint i = 0; i < jobs->len; i++) {
        Job job = g_array_index(jobs, Job, i);
        bool any = job.code = set_holds(keys, &job, plan_code_shape(job.probe), EVIDENCE_CODE);
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
            any |= job.timed[shape] = set_holds(keys, &job, shape, EVIDENCE_TIMING);
        if (any)
            g_array_append_val(fewer, job);
    }
    return fewer;
}

static bool is_suspect(const RunCell *before, const RunCell *after, double threshold)
{
    g_auto(Comparison) comparison = diff_cell(before, after, threshold);
    return comparison.change <= CHANGE_UNCLEAR;
}

/* cell_key() -> where the run holds the cell. */
static GHashTable *suspects_in(const Run *run, const CellSet *baseline, double threshold)
{
    GHashTable *suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(CellSet) found = cells_of_run(run);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if (is_suspect(cell_set_find(baseline, cell), cell_set_find(found, cell), threshold))
            g_hash_table_insert(suspects, cell_key(cell), &run->cells->pdata[i]);
    }
    return suspects;
}

static void add_fault(Run *run, const char *fault)
{
    if (!g_ptr_array_find_with_equal_func(run->faults, fault, g_str_equal, NULL))
        g_ptr_array_add(run->faults, g_strdup(fault));
}

/* Swaps the run's suspects with the cells that were measured again. */
static void take_cells(Run *run, GHashTable *suspects, const Run *again)
{
    for (guint i = 0; i < again->faults->len; i++)
        add_fault(run, again->faults->pdata[i]);
    for (guint i = 0; i < again->cells->len; i++) {
        Cell *later = again->cells->pdata[i];
        g_autofree char *key = cell_key(later);
        void **place = g_hash_table_lookup(suspects, key);
        Cell *first = *place;
        if (cell_failed(first) && !cell_failed(later)) {
            g_autofree char *fault =
                g_strdup_printf("%s failed, but not when it was run again (%s: %s)", first->probe,
                                status_names[first->status], first->note);
            add_fault(run, fault);
        }
        *place = later;
        again->cells->pdata[i] = first;
    }
}

static void draw_progress(Run *run, guint done, guint total, void *unused)
{
    (void)unused;
    progress_draw(run->device.name, done, total);
}

static void measure_again(DeviceHandle *handle, const GArray *all, PoolSettings settings,
                          GHashTable *suspects, Run *run)
{
    const guint count = g_hash_table_size(suspects);
    say("%s: measuring %u changed cell%s again", handle->device->name, count, count > 1 ? "s" : "");
    g_autoptr(GArray) jobs = jobs_for(all, suspects);
    g_autoptr(Run) again = run_begin(handle->device, settings.seed);
    settings.progress = draw_progress;
    pool_run(handle, jobs, &settings, again);
    progress_clear();
    take_cells(run, suspects, again);
}

/* Evidence that has gone needs a cell, or there would be nothing to accept. */
static void record_missing_code(const GArray *jobs, const CellSet *baseline, Run *run)
{
    g_autoptr(CellSet) found = cells_of_run(run);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        g_autoptr(Cell) cell = cell_of(job, plan_code_shape(job->probe), EVIDENCE_CODE);
        const Cell *was = cell_set_find(baseline, cell)->cell;
        if (!job->code || !was || was->status != STATUS_OK || cell_set_find(found, cell)->cell)
            continue;
        cell->status = STATUS_SKIPPED;
        cell->note = g_strdup("the driver no longer hands out its generated code");
        g_ptr_array_add(run->cells, g_steal_pointer(&cell));
    }
    plan_sort_cells(jobs, run->cells);
}

void recheck_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings,
                 const CellSet *baseline, double threshold, Run *run)
{
    for (int round = 0; round < MEASURED_AGAIN && !interrupted(); round++) {
        g_autoptr(GHashTable) suspects = suspects_in(run, baseline, threshold);
        if (g_hash_table_size(suspects) == 0)
            break;
        measure_again(handle, jobs, *settings, suspects, run);
    }
    record_missing_code(jobs, baseline, run);
}
