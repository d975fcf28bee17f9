#include "gate/recheck.h"

#include "base/text.h"
#include "gate/outputs.h"
#include "os/interrupt.h"
#include "run/identity.h"
#include "runner/progress.h"

/* The seconds between a suspect's passes, in each further measurement. A neighbour on the processor
 * can stay for seconds, so the later ones wait longer; a GPU has none to wait for. */
static const double CPU_GAPS[] = {0.1, 0.3, 0.9}, GPU_GAPS[] = {0.03, 0.1};
/* Waiting does not mend a slowdown of more than this many thresholds. */
static constexpr double BEYOND_NOISE = 2.5;

/* The cells of a run that may yet prove unchanged. */
typedef struct {
    Run *run;
    const CellSet *baseline;
    double threshold;
    GHashTable *places;   /* cell_key() -> where the run holds the cell */
    GHashTable *rounding; /* the names of probes whose rounding is to be tested */
} Suspects;

static Cell *cell_of(const Job *job, Shape shape, Evidence evidence)
{
    return cell_new(job->probe->info->name, job->options, shape, evidence);
}

static bool holds(const Suspects *suspects, const Job *job, Shape shape, Evidence evidence)
{
    g_autoptr(Cell) cell = cell_of(job, shape, evidence);
    g_autofree char *key = cell_key(cell);
    return g_hash_table_contains(suspects->places, key);
}

/* The jobs, cut down to the suspects. */
static GArray *jobs_for(const GArray *jobs, const Suspects *suspects)
{
    GArray *fewer = g_array_new(FALSE, FALSE, sizeof(Job));
    for (guint i = 0; i < jobs->len; i++) {
        Job job = g_array_index(jobs, Job, i);
        bool any = job.code = holds(suspects, &job, plan_code_shape(job.probe), EVIDENCE_CODE);
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
            any |= job.timed[shape] = holds(suspects, &job, shape, EVIDENCE_TIMING);
        job.tests_rounding = g_hash_table_contains(suspects->rounding, job.probe->info->name);
        if (any)
            g_array_append_val(fewer, job);
    }
    return fewer;
}

/* Whether one more measurement could change what is said of the cell. */
static bool is_suspect(const RunCell *before, const RunCell *after, const Comparison *found,
                       guint rechecks)
{
    const Cell *cell = after->cell;
    if (found->change > CHANGE_UNCLEAR)
        return false;
    if (cell->status != STATUS_OK || found->result == RESULT_CHANGED)
        return rechecks == 0;
    if (cell->evidence == EVIDENCE_CODE)
        return false;
    if (rechecks > 0)
        return found->change == CHANGE_REGRESSED &&
               comparison_slowdown(found) < BEYOND_NOISE * found->threshold;
    /* Any other doubt lies with the baseline. */
    return found->change == CHANGE_REGRESSED || found->looks_slower || found->untimeable ||
           (found->result == RESULT_UNCLEAR && outputs_are_alike(before, after));
}

/* A first run does that only where it is quick, which the next may not find. */
static bool tested_rounding(const Cell *cell)
{
    const GPtrArray *outputs = cell->variants[ROLE_PLAIN].outputs;
    for (guint i = 0; i < outputs->len; i++)
        if (((const Output *)outputs->pdata[i])->movement)
            return true;
    return false;
}

static void narrow(Suspects *suspects, guint rechecks)
{
    GPtrArray *cells = suspects->run->cells;
    g_autoptr(CellSet) measured = cells_of_run(suspects->run);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        g_autofree char *key = cell_key(cell);
        if (rechecks > 0 && !g_hash_table_remove(suspects->places, key))
            continue;
        const RunCell *before = cell_set_find(suspects->baseline, cell),
                      *after = cell_set_find(measured, cell);
        g_auto(Comparison) found = diff_cell(before, after, suspects->threshold);
        if (found.result == RESULT_UNCLEAR || tested_rounding(cell))
            g_hash_table_add(suspects->rounding, after->probe->name);
        if (is_suspect(before, after, &found, rechecks))
            g_hash_table_insert(suspects->places, g_steal_pointer(&key), &cells->pdata[i]);
    }
}

static void add_fault(Run *run, const char *fault)
{
    if (!g_ptr_array_find_with_equal_func(run->faults, fault, g_str_equal, NULL))
        g_ptr_array_add(run->faults, g_strdup(fault));
}

/* Swaps the run's suspects with the cells that were measured again. */
static void take_cells(const Suspects *suspects, const Run *again)
{
    Run *run = suspects->run;
    for (guint i = 0; i < again->faults->len; i++)
        add_fault(run, again->faults->pdata[i]);
    g_autoptr(CellSet) firsts = cells_of_run(run);
    for (guint i = 0; i < again->cells->len; i++) {
        Cell *later = again->cells->pdata[i];
        g_autofree char *key = cell_key(later);
        void **place = g_hash_table_lookup(suspects->places, key);
        Cell *first = *place;
        if (cell_failed(first) && !cell_failed(later)) {
            g_autofree char *fault =
                g_strdup_printf("%s failed, but not when it was run again (%s: %s)", first->probe,
                                status_names[first->status], first->note);
            add_fault(run, fault);
        }
        const RunCell *earlier = cell_set_find(firsts, first);
        outputs_note_variation(earlier, &(RunCell){.run = run,
                                                   .probe = earlier->probe,
                                                   .cell = later,
                                                   .fingerprint = earlier->fingerprint});
        *place = later;
        again->cells->pdata[i] = first;
    }
}

static void measure_again(DeviceHandle *handle, const GArray *all, PoolSettings settings,
                          double gap, const Suspects *suspects)
{
    const guint count = g_hash_table_size(suspects->places);
    say("%s: measuring %u changed cell%s again", handle->device->name, count, plural(count));
    g_autoptr(GArray) jobs = jobs_for(all, suspects);
    g_autoptr(Run) again = run_begin(handle->device, settings.seed);
    settings.progress = progress_draw;
    settings.passes = (PassPlan){PASS_LIMIT, gap};
    pool_run(handle, jobs, &settings, again);
    progress_clear();
    if (again->complete)
        take_cells(suspects, again);
}

/* Evidence that has gone needs a cell, or there would be nothing to accept. */
static void record_missing_code(const GArray *jobs, const CellSet *baseline, Run *run)
{
    g_autoptr(CellSet) found = cells_of_run(run);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        g_autoptr(Cell) cell = cell_of(job, plan_code_shape(job->probe), EVIDENCE_CODE);
        cell->status = STATUS_SKIPPED;
        const Cell *was = cell_set_find(baseline, cell)->cell;
        if (!job->code || !was || was->status != STATUS_OK || cell_set_find(found, cell)->cell)
            continue;
        cell->note = g_strdup("the driver no longer hands out its generated code");
        g_ptr_array_add(run->cells, g_steal_pointer(&cell));
    }
    plan_sort_cells(jobs, run->cells);
}

void recheck_run(DeviceHandle *handle, const GArray *jobs, const PoolSettings *settings,
                 const CellSet *baseline, double threshold, Run *run)
{
    const bool on_cpu = run->device.type == DEVICE_CPU;
    const double *gaps = on_cpu ? CPU_GAPS : GPU_GAPS;
    const guint most = on_cpu ? G_N_ELEMENTS(CPU_GAPS) : G_N_ELEMENTS(GPU_GAPS);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) rounding = g_hash_table_new(g_str_hash, g_str_equal);
    Suspects suspects = {run, baseline, threshold, places, rounding};
    for (guint rechecks = 0; rechecks < most && !interrupted(); rechecks++) {
        narrow(&suspects, rechecks);
        if (g_hash_table_size(places) == 0)
            break;
        measure_again(handle, jobs, *settings, gaps[rechecks], &suspects);
    }
    record_missing_code(jobs, baseline, run);
}
