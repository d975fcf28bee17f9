#include "cli/invocation.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/probe_choice.h"
#include "gate/view.h"
#include "os/interrupt.h"
#include "report/data.h"
#include "report/readme.h"
#include "report/report.h"
#include "results/store.h"
#include "run/identity.h"
#include "runner/progress.h"

/* Saving after every cell would take quadratic time, and the device waits meanwhile. */
enum { REST_FOR_EACH_SAVE = 20, LEAST_REST_MICROSECONDS = 3000000 };

static const char *results_folder(const Options *options)
{
    if (options->no_store || options->check_only)
        return NULL;
    return options->results || options->operands[0] ? options->results : DEFAULT_RESULTS;
}

static Gatekeeper *gate_for(const Options *options, GError **error)
{
    return gate_new(&(GateRequest){options->baseline, options->threshold,
                                   READ_ONLY(options->devices), READ_ONLY(options->targets),
                                   options->all_platforms},
                    error);
}

Invocation *invocation_new(const Options *options, GError **error)
{
    GPtrArray *probes = probes_asked_for(options, error);
    return probes ? invocation_of_probes(options, probes, error) : NULL;
}

Invocation *invocation_of_probes(const Options *options, GPtrArray *probes, GError **error)
{
    if (options->threshold > 0 && !options->baseline) {
        fail(error, ERROR_INPUT, "--threshold is for a comparison, so it needs --baseline");
        return NULL;
    }
    interrupt_catch();
    g_autoptr(Invocation) invocation = g_new(Invocation, 1);
    *invocation =
        (Invocation){.options = options, .probes = probes, .results = results_folder(options)};
    if (!output_check(options, error) ||
        (options->baseline && !(invocation->gate = gate_for(options, error))) ||
        (invocation->results && !store_prepare(invocation->results, error)) ||
        !(invocation->scratch = scratch_new(error)))
        return NULL;
    invocation->pool =
        (PoolSettings){.worker = {invocation->scratch->path, options->timeout, options->verbose},
                       .seed = options->seed,
                       .workers = options->jobs,
                       .check_only = options->check_only,
                       .omits_detail = options->format == FORMAT_CSV && !invocation->results};
    return g_steal_pointer(&invocation);
}

void invocation_free(Invocation *invocation)
{
    g_clear_pointer(&invocation->gate, gate_free);
    g_clear_pointer(&invocation->census, census_free);
    g_clear_pointer(&invocation->probes, g_ptr_array_unref);
    g_clear_pointer(&invocation->scratch, scratch_free);
    g_free(invocation);
}

typedef struct {
    const char *results;
    guint saved_cells;
    gint64 next_save;
} Checkpoint;

/* Stores the run so far, so that even `kill -9` keeps the finished cells. A failure here is
 * reported by the last save, if it lasts. */
static void on_progress(Run *run, guint done, guint total, void *data)
{
    Checkpoint *checkpoint = data;
    progress_draw(run, done, total, NULL);
    const gint64 now = g_get_monotonic_time();
    if (!checkpoint->results || run->cells->len == checkpoint->saved_cells ||
        now < checkpoint->next_save)
        return;
    history_save(checkpoint->results, run, NULL);
    checkpoint->saved_cells = run->cells->len;
    checkpoint->next_save =
        now + MAX((g_get_monotonic_time() - now) * REST_FOR_EACH_SAVE, LEAST_REST_MICROSECONDS);
}

/* Says each failure once, though a failed build fails the cells of every shape. Whose doing a
 * mismatch is, only the gate can say. */
static bool tell_failures(const Run *run)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        const bool left_to_gate = run->gate != GATE_NONE && cell->status == STATUS_MISMATCH;
        if (cell_failed(cell) && !left_to_gate && g_hash_table_add(told, cell->note))
            say("%s on %s: %s: %s%s%s", cell->probe, run->device.name, status_names[cell->status],
                cell->note, cell->log ? "\n" : "", cell->log ? cell->log : "");
    }
    for (guint i = 0; i < run->faults->len; i++)
        say("%s: %s", run->device.name, (const char *)run->faults->pdata[i]);
    return g_hash_table_size(told) + run->faults->len > 0;
}

/* The catalogue keeps only samples of its outputs, so that a results folder stays small. */
static char *outputs_folder(const Invocation *invocation)
{
    if (!invocation->options->operands[0])
        return NULL;
    return store_outputs(invocation->results ? invocation->results : invocation->scratch->path);
}

static PoolSettings settings_for(const Invocation *invocation, const DeviceHandle *handle,
                                 const char *outputs)
{
    PoolSettings settings = invocation->pool;
    if (invocation->results || invocation->gate) {
        settings.passes = passes_usual(handle->device);
        settings.outputs_folder = outputs;
    }
    return settings;
}

static Run *run_on(Invocation *invocation, DeviceHandle *handle, GArray *jobs)
{
    g_autofree char *outputs = outputs_folder(invocation);
    PoolSettings settings = settings_for(invocation, handle, outputs);
    if (invocation->gate)
        gate_guide(invocation->gate, handle, !invocation->options->seed_given, jobs);
    Run *run = run_begin(handle->device, settings.seed);
    plan_record(jobs, run);
    run->gate = invocation->gate ? GATE_PENDING : GATE_NONE;
    Checkpoint checkpoint = {.results = invocation->results};
    settings.progress = on_progress;
    settings.data = &checkpoint;
    g_autoptr(GArray) left =
        invocation->census ? census_hand_over(invocation->census, handle, jobs, run) : NULL;
    pool_run(handle, left ? left : jobs, &settings, run);
    plan_sort_cells(jobs, run->cells);
    progress_clear();
    if (invocation->finish_run)
        invocation->finish_run(run);
    if (invocation->gate && run->complete)
        gate_check(invocation->gate, handle, &settings, run);
    return run;
}

/* A failure to write one thing is told, and does not keep the others from being written. */
static bool told_success(bool success, GError **error)
{
    if (!success)
        say("%s", (*error)->message);
    g_clear_error(error);
    return success;
}

static bool save(const Invocation *invocation, Run *run)
{
    g_autoptr(GError) error = NULL;
    return !invocation->results ||
           told_success(history_save(invocation->results, run, &error), &error);
}

/* With a comparison, that is the result, and the cells are in its CSV and JSON. */
static bool publish(const Invocation *invocation, const GPtrArray *runs, const Diff *diff)
{
    const Options *options = invocation->options;
    g_autoptr(GError) error = NULL;
    Style style = output_style(options);
    style.failures_told = style.format == FORMAT_TABLE && !options->output;
    g_autoptr(Index) index = diff ? NULL : index_of_runs(runs);
    const bool summary = options->check_only && style.format == FORMAT_TABLE && !style.all_rows;
    g_autofree char *text = diff               ? diff_report(diff, &style)
                            : summary          ? report_checks(runs, &style)
                            : invocation->view ? invocation->view(invocation, runs, &style)
                                               : report_devices(index, &style);
    bool written = told_success(output_write(options->output, text, &error), &error);
    if (options->junit) {
        g_autofree char *xml =
            diff ? diff_junit(diff) : data_junit(index, invocation->driver_failed);
        written &= told_success(output_write(options->junit, xml, &error), &error);
    }
    if (invocation->results)
        written &= told_success(readmes_write(invocation->results, &error), &error);
    return written;
}

static ExitStatus finish_gate(const Invocation *invocation, GPtrArray *runs)
{
    const Diff *diff = gate_finish(invocation->gate, runs, invocation->driver_failed);
    bool written = true;
    for (guint i = 0; i < runs->len; i++)
        written &= save(invocation, runs->pdata[i]);
    written &= publish(invocation, runs, diff);
    gate_advise(invocation->gate, invocation->results);
    return diff_fails(diff) ? EXIT_FINDING : written ? EXIT_OK : EXIT_USAGE;
}

static GArray *jobs_for(const Invocation *invocation, Wanted wanted)
{
    GArray *jobs =
        plan_jobs(invocation->probes, READ_ONLY(invocation->options->option_sets), wanted);
    if (invocation->results)
        plan_omit_builtin_listings(jobs);
    return jobs;
}

ExitStatus invocation_run(Invocation *invocation, const GPtrArray *handles,
                          const Inventory *inventory, Wanted wanted, GError **error)
{
    for (guint i = 0; invocation->results && i < handles->len; i++)
        if (!store_check(invocation->results, ((const DeviceHandle *)handles->pdata[i])->device,
                         error))
            return EXIT_USAGE;
    g_autoptr(GArray) jobs = jobs_for(invocation, wanted);
    g_autoptr(GArray) code_jobs = jobs_for(invocation, (Wanted){.code = true});
    if (invocation->gate && !gate_begin(invocation->gate, handles, inventory, jobs, error))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    bool failed = invocation->driver_failed, written = true;
    for (guint i = 0; i < handles->len && !interrupted(); i++) {
        DeviceHandle *handle = handles->pdata[i];
        g_autoptr(Run) run = run_on(invocation, handle, handle->target ? code_jobs : jobs);
        failed |= tell_failures(run);
        if (invocation->results && !invocation->gate)
            gate_warn_of_load(run);
        if (run->cells->len == 0)
            continue;
        written &= save(invocation, run);
        g_ptr_array_add(runs, g_steal_pointer(&run));
    }
    if (interrupted())
        say("interrupted; the run is incomplete, and its finished cells are kept");
    if (invocation->gate)
        return finish_gate(invocation, runs);
    if (runs->len == 0 && !failed && !interrupted()) {
        fail(error, ERROR_MISSING,
             "no chosen driver hands out its generated code; on a GPU, AMD's needs comgr and "
             "Intel's ocloc. `clprobe inspect` reads both without a device");
        return EXIT_MISSING;
    }
    written &= runs->len == 0 || publish(invocation, runs, NULL);
    return !written ? EXIT_USAGE : failed ? EXIT_FINDING : EXIT_OK;
}
