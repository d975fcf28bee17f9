#include "cli/campaign.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "probe/catalogue.h"
#include "report/report.h"
#include "run/identity.h"
#include "run/store.h"
#include "worker/interrupt.h"

/* Saving after every cell would take quadratic time; this keeps it to a share of the run. */
enum { REST_FOR_EACH_SAVE = 20 };

GPtrArray *probes_asked_for(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) probes = options->operands[0]
                                      ? catalogue_from_files(READ_ONLY(options->operands), error)
                                      : catalogue_builtin(error);
    return probes && catalogue_select(probes, READ_ONLY(options->probes), error)
               ? g_steal_pointer(&probes)
               : NULL;
}

static const char *results_folder(const Options *options)
{
    if (options->no_store || options->check_only)
        return NULL;
    return options->results || options->operands[0] ? options->results : "results";
}

Campaign *campaign_new(const Options *options, GError **error)
{
    if (options->format == FORMAT_HTML) {
        fail(error, ERROR_INPUT, "--format html is for `clprobe report` and `clprobe diff`");
        return NULL;
    }
    interrupt_catch();
    g_autoptr(Campaign) campaign = g_new(Campaign, 1);
    *campaign = (Campaign){.options = options,
                           .probes = probes_asked_for(options, error),
                           .results = results_folder(options)};
    if (!campaign->probes || !output_check(options, error) ||
        (campaign->results && !store_prepare(campaign->results, error)) ||
        !(campaign->scratch = scratch_new(error)))
        return NULL;
    campaign->pool =
        (PoolSettings){.worker = {campaign->scratch->path, options->timeout, options->verbose},
                       .seed = options->seed,
                       .workers = options->jobs,
                       .check_only = options->check_only};
    return g_steal_pointer(&campaign);
}

void campaign_free(Campaign *campaign)
{
    g_clear_pointer(&campaign->probes, g_ptr_array_unref);
    g_clear_pointer(&campaign->scratch, scratch_free);
    g_free(campaign);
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
    progress_draw(run->device.name, done, total);
    const gint64 now = g_get_monotonic_time();
    if (!checkpoint->results || run->cells->len == checkpoint->saved_cells ||
        now < checkpoint->next_save)
        return;
    store_save(checkpoint->results, run, NULL);
    checkpoint->saved_cells = run->cells->len;
    checkpoint->next_save = now + (g_get_monotonic_time() - now) * REST_FOR_EACH_SAVE;
}

/* Says each failure once, though a failed build fails the cells of every shape. */
static bool tell_failures(const Run *run)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if (cell_failed(cell) && g_hash_table_add(told, cell->note))
            say("%s on %s: %s: %s%s%s", cell->probe, run->device.name, status_names[cell->status],
                cell->note, cell->log ? "\n" : "", cell->log ? cell->log : "");
    }
    for (guint i = 0; i < run->faults->len; i++)
        say("%s: %s", run->device.name, (const char *)run->faults->pdata[i]);
    return g_hash_table_size(told) + run->faults->len > 0;
}

static Run *run_on(Campaign *campaign, Subject *subject, const GArray *jobs)
{
    Run *run = run_begin(subject->device, campaign->options->seed);
    plan_record(jobs, run);
    Checkpoint checkpoint = {.results = campaign->results};
    PoolSettings settings = campaign->pool;
    settings.progress = on_progress;
    settings.data = &checkpoint;
    pool_run(subject, jobs, &settings, run);
    progress_clear();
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

static bool publish(const Campaign *campaign, const GPtrArray *runs)
{
    const Options *options = campaign->options;
    g_autoptr(GError) error = NULL;
    const Style style = {options->format, options->all_rows, output_has_colour(options)};
    g_autofree char *text = report_runs(runs, &style);
    bool written = told_success(output_write(options->output, text, &error), &error);
    if (options->junit) {
        g_autofree char *xml = report_runs_junit(runs);
        written &= told_success(output_write(options->junit, xml, &error), &error);
    }
    if (campaign->results)
        written &= told_success(report_store_tables(campaign->results, &error), &error);
    return written;
}

ExitStatus campaign_run(Campaign *campaign, const GPtrArray *subjects, Wanted wanted,
                        GError **error)
{
    g_autoptr(GArray) jobs =
        plan_jobs(campaign->probes, READ_ONLY(campaign->options->option_sets), wanted);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    bool failed = campaign->driver_failed, stored = true;
    for (guint i = 0; i < subjects->len && !interrupted(); i++) {
        g_autoptr(Run) run = run_on(campaign, subjects->pdata[i], jobs);
        failed |= tell_failures(run);
        if (run->cells->len == 0)
            continue;
        if (campaign->results)
            stored &= told_success(store_save(campaign->results, run, error), error);
        g_ptr_array_add(runs, g_steal_pointer(&run));
    }
    if (interrupted())
        say("interrupted; the run is incomplete, and its finished cells are kept");
    if (runs->len == 0 && !interrupted() && !failed) {
        fail(error, ERROR_MISSING,
             "no chosen driver hands out its generated code; `clprobe inspect` reads AMD's and "
             "Intel's");
        return EXIT_MISSING;
    }
    stored &= runs->len == 0 || publish(campaign, runs);
    return !stored ? EXIT_USAGE : failed ? EXIT_FINDING : EXIT_OK;
}
