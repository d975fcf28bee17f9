/* `clprobe hoist FILE.cl|DIR...`: finds the work that is left in loops, and writes a patch. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"
#include "device/select.h"
#include "hoist/counting.h"
#include "hoist/patch.h"
#include "hoist/timing.h"
#include "hoist/view.h"
#include "os/interrupt.h"
#include "os/temporary.h"

/* Starting a driver takes a second, so no device is opened for nothing. */
static bool has_trials(const Survey *survey)
{
    for (guint i = 0; i < survey->workloads->len; i++) {
        const GPtrArray *findings = ((const Workload *)survey->workloads->pdata[i])->findings;
        for (guint f = 0; f < findings->len; f++)
            if (((const Finding *)findings->pdata[f])->kind != KIND_UNROLL)
                return true;
    }
    return false;
}

static bool publish(const Options *options, const Survey *survey, const char *scratch,
                    GError **error)
{
    g_autoptr(GPtrArray) edits = select_edits(survey);
    g_autofree char *patch =
        options->patch ? patch_text(edits, survey->originals, scratch, error) : NULL;
    if (options->patch && (!patch || !output_write(options->patch, patch, error)))
        return false;
    /* A patch on standard output has it to itself. */
    const bool is_piped = g_strcmp0(options->patch, "-") == 0;
    const char *patch_path = is_piped ? NULL : options->patch;
    g_autofree char *text =
        options->format == FORMAT_HTML
            ? hoist_page(survey, patch_path, scratch, error)
            : hoist_view(survey, options->format, output_has_colour(options), patch_path);
    return text && ((is_piped && !options->output) || output_write(options->output, text, error));
}

static GPtrArray *open_targets(const Options *options, const WorkerSettings *settings,
                               GError **error)
{
    g_autoptr(GPtrArray) handles = g_ptr_array_new_with_free_func((GDestroyNotify)handle_free);
    for (char **target = options->targets; *target; target++) {
        DeviceHandle *handle = handle_for_target(settings, *target, error);
        if (!handle) {
            g_prefix_error(error, "%s: ", *target);
            return NULL;
        }
        g_ptr_array_add(handles, handle);
    }
    return g_steal_pointer(&handles);
}

static bool judge_and_publish(const Options *options, Survey *survey, const char *scratch,
                              GError **error)
{
    const PoolSettings settings = {.worker = {scratch, options->timeout, options->verbose},
                                   .seed = options->seed,
                                   .workers = options->jobs};
    g_autoptr(GPtrArray) targets = open_targets(options, &settings.worker, error);
    if (!targets)
        return false;
    g_autoptr(Inventory) inventory =
        targets->len == 0 && has_trials(survey) ? discover(&settings.worker) : NULL;
    g_autoptr(GPtrArray) handles =
        inventory && !interrupted()
            ? select_devices(inventory, options_devices(options), NULL, error)
            : NULL;
    if (inventory && !handles)
        return interrupted();
    Judge *judge = handles ? timing_judge_new(handles, &settings,
                                              options->parallel ? SHAPE_PARALLEL : SHAPE_SINGLE)
                   : targets->len > 0 ? counting_judge_new(targets, &settings)
                                      : NULL;
    select_findings(survey, judge);
    const bool is_written = interrupted() || publish(options, survey, scratch, error);
    if (judge)
        judge->free(judge);
    return is_written;
}

ExitStatus command_hoist(const Options *options, GError **error)
{
    if (options->targets[0] && (options->devices[0] || options->all_platforms)) {
        fail(error, ERROR_INPUT,
             "--target judges rewrites by their code, and a device by their time; choose one");
        return EXIT_USAGE;
    }
    interrupt_catch();
    g_autoptr(GPtrArray) probes = probes_asked_for(options, error);
    if (!probes || !output_check(options, error) ||
        !output_check_paths(options->output, options->patch, error))
        return EXIT_USAGE;
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return EXIT_USAGE;
    g_autoptr(Survey) survey =
        survey_new(probes, READ_ONLY(options->option_sets), !options->targets[0]);
    for (guint i = 0; i < survey->failures->len && !interrupted(); i++) {
        const GError *failure = survey->failures->pdata[i];
        say("%s", failure->message);
        if (failure->code == ERROR_MISSING)
            return EXIT_MISSING;
    }
    if (interrupted() || (survey->failures->len > 0 && survey->findings->len == 0))
        return interrupted() ? EXIT_FINDING : EXIT_USAGE;
    if (!judge_and_publish(options, survey, scratch->path, error))
        return EXIT_USAGE;
    if (interrupted())
        say("interrupted; nothing was written");
    return interrupted() ? EXIT_FINDING : survey->failures->len > 0 ? EXIT_USAGE : EXIT_OK;
}
