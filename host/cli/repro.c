/* `clprobe repro PROBE --output DIR`: measures one probe, and writes a reproducer of it. */
#include "repro/repro.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/probe_choice.h"
#include "device/select.h"
#include "gate/expect.h"
#include "gate/gate.h"
#include "os/interrupt.h"
#include "os/temporary.h"
#include "probe/catalogue.h"
#include "results/store.h"
#include "run/identity.h"
#include "runner/pool.h"

static bool check_usage(const Options *options, const GPtrArray *probes, GError **error)
{
    if (!options->output)
        return fail(error, ERROR_INPUT, "usage: clprobe repro PROBE --output DIR");
    if (probes->len > 1)
        return fail(error, ERROR_INPUT,
                    "'%s' is a sweep or a folder; name one of its probes, as with --probe %s",
                    options->operands[0], ((const Probe *)probes->pdata[0])->info->name);
    if (options->baseline && options->targets[0])
        return fail(error, ERROR_INPUT,
                    "--baseline gives expected outputs, and a --target computes none");
    if (!probes_check_launchable(probes, options, error))
        return false;
    return (!options->option_sets[1] &&
            g_strv_length(options->targets) + (options->devices[0] != NULL) <= 1) ||
           fail(error, ERROR_INPUT,
                "a reproducer is for one device or target, and one set of options");
}

/* The usual results folder serves unasked, but only to show a result that has changed. */
static Gatekeeper *open_baseline(const Options *options, DeviceHandle *handle,
                                 const Inventory *inventory, GArray *jobs, GError **error)
{
    g_autoptr(Gatekeeper) gate =
        gate_new(&(GateRequest){options->baseline ? options->baseline : DEFAULT_RESULTS, 0,
                                READ_ONLY(options->devices), READ_ONLY(options->targets), false},
                 error);
    g_autoptr(GPtrArray) handles = g_ptr_array_new();
    g_ptr_array_add(handles, handle);
    if (!gate || !gate_begin(gate, handles, inventory, jobs, error))
        return NULL;
    gate_guide(gate, handle, !options->seed_given, jobs);
    return g_steal_pointer(&gate);
}

/* `inventory` is NULL for a compiler's target. */
static bool reproduce(const Options *options, const GPtrArray *probes, DeviceHandle *handle,
                      const Inventory *inventory, PoolSettings settings, GError **error)
{
    const bool timing = !handle->target;
    g_autoptr(GArray) jobs = plan_jobs(probes, READ_ONLY(options->option_sets),
                                       (Wanted){options->single, options->parallel, timing, true});
    g_autoptr(Gatekeeper) gate =
        timing ? open_baseline(options, handle, inventory, jobs, options->baseline ? error : NULL)
               : NULL;
    if ((options->baseline && !gate) || !repro_check_folder(options->output, error))
        return false;
    g_autofree char *outputs = store_outputs(settings.worker.scratch);
    if (gate) {
        const Job *job = &g_array_index(jobs, Job, 0);
        settings.seed = job->has_seed ? job->seed : settings.seed;
        settings.passes.count = 1;
        settings.outputs_folder = outputs;
    }
    g_autoptr(Run) run = run_begin(handle->device, settings.seed);
    plan_record(jobs, run);
    pool_run(handle, jobs, &settings, run);
    if (interrupted())
        return false;

    Launch *launch = g_array_index(jobs, Job, 0).launch;
    g_autofree char *finding =
        gate ? expect_baseline(gate_baseline(gate, handle), options->baseline != NULL, run, launch)
             : NULL;
    if (!repro_write(options->output, launch, run, finding, error))
        return false;
    if (finding || options->baseline)
        say("%s",
            finding ? finding
                    : "the baseline has no whole outputs of this launch to expect. Only a run of a "
                      "probe's file with --results keeps them");
    say("wrote the reproducer to %s; its README.md has the figures and the build line",
        options->output);
    return true;
}

static bool reproduce_on_device(const Options *options, const GPtrArray *probes,
                                const PoolSettings *settings, GError **error)
{
    g_autoptr(Inventory) inventory = discover(&settings->worker);
    g_autoptr(GPtrArray) handles = select_devices(inventory, options_devices(options), NULL, error);
    if (handles && handles->len > 1)
        return fail(error, ERROR_INPUT,
                    "%u devices match; name one by its P:D from `clprobe devices`", handles->len);
    return handles && reproduce(options, probes, handles->pdata[0], inventory, *settings, error);
}

/* A probe that fails is just what a reproducer is for, so that is no failure here. */
ExitStatus command_repro(const Options *options, GError **error)
{
    interrupt_catch();
    g_autoptr(GPtrArray) probes = probes_of_one_file(options->operands[0], options, error);
    g_autoptr(Scratch) scratch =
        probes && catalogue_select(probes, READ_ONLY(options->probes), error) &&
                check_usage(options, probes, error)
            ? scratch_new(error)
            : NULL;
    if (!scratch)
        return EXIT_USAGE;
    const PoolSettings settings = {.worker = {scratch->path, options->timeout, options->verbose},
                                   .seed = options->seed,
                                   .workers = options->jobs};
    if (!options->targets[0])
        return reproduce_on_device(options, probes, &settings, error) ? EXIT_OK : EXIT_USAGE;
    DeviceHandle *target = handle_for_target(&settings.worker, options->targets[0], error);
    const bool written = target && reproduce(options, probes, target, NULL, settings, error);
    g_clear_pointer(&target, handle_free);
    return written ? EXIT_OK : EXIT_USAGE;
}
