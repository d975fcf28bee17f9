#include "gate/gate.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "device/select.h"
#include "gate/fingerprint.h"
#include "gate/recheck.h"
#include "os/interrupt.h"
#include "run/identity.h"

struct Gatekeeper {
    GateRequest request;
    History *history;
    GPtrArray *tracks;
    Diff *diff;

    const GArray *jobs;
    Run *plan;          /* the jobs' probes */
    GHashTable *prints; /* and their fingerprints */
    bool on_targets;
    GPtrArray *handles; /* all that are here, the chosen first */
    guint chosen;
    GPtrArray *present;   /* an empty Run * for each handle */
    GPtrArray *matches;   /* the Track * of each handle, or NULL */
    GPtrArray *baselines; /* the CellSet * of each chosen handle, then of each lost device */
};

/* A device whose baseline cannot be read would pass whatever it did. */
static bool check_whole(const Gatekeeper *gate, GError **error)
{
    return gate->history->damaged == 0 ||
           fail(
               error, ERROR_INPUT,
               "--baseline: not every run in %s can be read; restore or remove what is named above",
               gate->request.baseline);
}

Gatekeeper *gate_new(const GateRequest *request, GError **error)
{
    g_autoptr(GError) problem = NULL;
    History *history = history_read_baseline(request->baseline, &problem);
    if (!history) {
        fail(error, ERROR_INPUT, "--baseline: %s; a run without --baseline makes the first one",
             problem->message);
        return NULL;
    }
    Gatekeeper *gate = g_new(Gatekeeper, 1);
    *gate =
        (Gatekeeper){.request = *request,
                     .history = history,
                     .tracks = tracks_of(history->runs),
                     .diff = diff_new(request->threshold, true),
                     .handles = g_ptr_array_new(),
                     .present = g_ptr_array_new_with_free_func((GDestroyNotify)run_free),
                     .baselines = g_ptr_array_new_with_free_func((GDestroyNotify)cell_set_free)};
    if (!check_whole(gate, error))
        g_clear_pointer(&gate, gate_free);
    return gate;
}

void gate_free(Gatekeeper *gate)
{
    g_clear_pointer(&gate->matches, g_ptr_array_unref);
    g_clear_pointer(&gate->prints, g_hash_table_unref);
    run_free(gate->plan);
    g_ptr_array_unref(gate->baselines);
    g_ptr_array_unref(gate->present);
    g_ptr_array_unref(gate->handles);
    diff_free(gate->diff);
    g_ptr_array_unref(gate->tracks);
    history_free(gate->history);
    g_free(gate);
}

static void add_handles(Gatekeeper *gate, const GPtrArray *handles)
{
    for (guint i = 0; i < handles->len; i++) {
        DeviceHandle *handle = handles->pdata[i];
        if (g_ptr_array_find(gate->handles, handle, NULL))
            continue;
        g_ptr_array_add(gate->handles, handle);
        g_ptr_array_add(gate->present, run_begin(handle->device, 0));
    }
}

static bool is_planned(const RunCell *expected, const void *data)
{
    const GArray *jobs = data;
    const Cell *cell = expected->cell;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        if (g_str_equal(job->probe->info->name, cell->probe) &&
            same_options(job->options, cell->options))
            return cell->evidence == EVIDENCE_TIMING
                       ? job->timed[cell->shape]
                       : job->code && cell->shape == plan_code_shape(job->probe);
    }
    return false;
}

static bool vendor_is_here(const Gatekeeper *gate, const char *vendor)
{
    for (guint i = 0; i < gate->present->len; i++)
        if (g_str_equal(((const Run *)gate->present->pdata[i])->device.vendor, vendor))
            return true;
    return false;
}

/* Whether the command line would have chosen the device, were it still here. */
static bool was_asked_for(const Gatekeeper *gate, const Device *device)
{
    const GateRequest *request = &gate->request;
    if (gate->on_targets != (device->type == DEVICE_TARGET))
        return false;
    if (gate->on_targets)
        return !request->targets[0] && !vendor_is_here(gate, device->vendor);
    /* When a device goes, its number passes to another. */
    for (const char *const *name = request->devices; *name; name++)
        if (device_answers_to(device, *name) || spec_is_numbered(*name, NULL, NULL))
            return true;
    return request->all_platforms ||
           (!request->devices[0] && (device->type == DEVICE_GPU || gate->chosen == 0));
}

bool gate_expects_a_device(const Gatekeeper *gate)
{
    for (guint i = 0; i < gate->tracks->len; i++)
        if (track_is_expected(gate->tracks->pdata[i]) &&
            was_asked_for(gate, &track_newest(gate->tracks->pdata[i])->device))
            return true;
    return false;
}

static bool knows_name(const Gatekeeper *gate, const char *spec)
{
    for (guint i = 0; i < gate->tracks->len; i++)
        if (device_answers_to(&track_newest(gate->tracks->pdata[i])->device, spec))
            return true;
    return false;
}

GStrv gate_known_names(const Gatekeeper *gate)
{
    g_autoptr(GStrvBuilder) known = g_strv_builder_new();
    for (const char *const *spec = gate->request.devices; *spec; spec++)
        if (knows_name(gate, *spec))
            g_strv_builder_add(known, *spec);
    return g_strv_builder_end(known);
}

static bool is_lost(const Gatekeeper *gate, const Track *track)
{
    const Run *last = track_newest(track);
    if (!track_has_gone(track, gate->matches) || !was_asked_for(gate, &last->device))
        return false;
    g_autoptr(Run) here = run_begin(&last->device, 0);
    return run_same_machine(here, last);
}

static void add_baseline(Gatekeeper *gate, const Track *own, const Run *device)
{
    g_autoptr(GPtrArray) runs = baseline_runs(gate->tracks, own, device);
    g_ptr_array_add(gate->baselines, baseline_cells(gate->history, runs, gate->prints));
}

bool gate_begin(Gatekeeper *gate, const GPtrArray *handles, const Inventory *inventory,
                const GArray *jobs, GError **error)
{
    gate->jobs = jobs;
    gate->on_targets = !inventory;
    gate->chosen = handles->len;
    add_handles(gate, handles);
    for (guint i = 0; inventory && i < inventory->platforms->len; i++)
        add_handles(gate, ((const Platform *)inventory->platforms->pdata[i])->handles);
    gate->matches = tracks_match(gate->tracks, gate->present);

    gate->plan = run_new();
    plan_record(jobs, gate->plan);
    gate->prints = fingerprints_of(gate->plan);
    for (guint i = 0; i < gate->chosen; i++)
        add_baseline(gate, gate->matches->pdata[i], gate->present->pdata[i]);
    for (guint i = 0; i < gate->tracks->len; i++) {
        const Track *track = gate->tracks->pdata[i];
        if (is_lost(gate, track))
            add_baseline(gate, track, track_newest(track));
    }
    return check_whole(gate, error);
}

const CellSet *gate_baseline(const Gatekeeper *gate, const DeviceHandle *handle)
{
    guint index = 0;
    g_ptr_array_find(gate->handles, handle, &index);
    return gate->baselines->pdata[index];
}

static const RunCell *earlier_timing(const Gatekeeper *gate, const CellSet *baseline,
                                     const Job *job, Shape shape)
{
    const char *name = job->probe->info->name;
    g_autoptr(Cell) cell = cell_new(name, job->options, shape, EVIDENCE_TIMING);
    const RunCell *earlier = cell_set_find(baseline, cell);
    return g_strcmp0(earlier->fingerprint, g_hash_table_lookup(gate->prints, name)) ? NULL
                                                                                    : earlier;
}

void gate_guide(const Gatekeeper *gate, const DeviceHandle *handle, bool with_seeds, GArray *jobs)
{
    const CellSet *baseline = gate_baseline(gate, handle);
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        job->has_seed = false;
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
            const RunCell *earlier = earlier_timing(gate, baseline, job, shape);
            job->earlier[shape] = earlier ? earlier->cell : NULL;
            if (!earlier || !with_seeds || !job->timed[shape])
                continue;
            const RunCell outputs = run_cell_outputs(earlier);
            job->has_seed = true;
            job->seed = run_cell_seed(&outputs);
        }
    }
}

void gate_check(Gatekeeper *gate, DeviceHandle *handle, const PoolSettings *settings, Run *run)
{
    const CellSet *baseline = gate_baseline(gate, handle);
    recheck_run(handle, gate->jobs, settings, baseline, gate->request.threshold, run);
    g_autoptr(CellSet) found = cells_of_run(run);
    if (run->cells->len > 0)
        diff_add_device(gate->diff, baseline, found, is_planned, gate->jobs);
}

static void add_lost_devices(Gatekeeper *gate, GPtrArray *runs)
{
    guint next = gate->chosen;
    for (guint i = 0; i < gate->tracks->len; i++) {
        const Track *track = gate->tracks->pdata[i];
        if (!is_lost(gate, track) || !diff_add_device(gate->diff, gate->baselines->pdata[next++],
                                                      NULL, is_planned, gate->jobs))
            continue;
        Run *absence = run_begin(&track_newest(track)->device, 0);
        absence->complete = true;
        absence->gate = GATE_FAILED;
        g_ptr_array_add(runs, absence);
    }
}

/* Without -d only the first GPU runs, which is easily forgotten. */
static void name_devices_left_out(const Gatekeeper *gate)
{
    for (guint i = gate->chosen; !gate->request.devices[0] && i < gate->handles->len; i++) {
        const Track *track = gate->matches->pdata[i];
        g_autofree char *name = device_title(&((const Run *)gate->present->pdata[i])->device);
        if (track && track_is_expected(track))
            say("%s has a baseline, but was not gated; add --all-platforms, or name it with -d",
                name);
    }
}

const Diff *gate_finish(Gatekeeper *gate, GPtrArray *runs, bool driver_failed)
{
    Diff *diff = gate->diff;
    diff->driver_failed = driver_failed;
    diff->interrupted = interrupted();
    if (diff->interrupted)
        return diff;
    for (guint i = 0; i < runs->len; i++) {
        Run *run = runs->pdata[i];
        for (guint d = 0; d < diff->devices->len; d++) {
            const DeviceDiff *device = diff->devices->pdata[d];
            if (device->after == run)
                run->gate = diff_device_fails(diff, device) ? GATE_FAILED : GATE_PASSED;
        }
    }
    add_lost_devices(gate, runs);
    name_devices_left_out(gate);
    return diff;
}

static bool is_within(const char *path, const char *folder)
{
    g_autofree char *inner = g_canonicalize_filename(path, NULL);
    g_autofree char *outer = g_canonicalize_filename(folder, NULL);
    return g_str_has_prefix(inner, outer) && strchr("/", inner[strlen(outer)]);
}

void gate_advise(const Gatekeeper *gate, const char *results)
{
    if (gate->diff->driver_failed)
        say("a driver that does not load fails the gate: mend or remove it, or name the devices "
            "with -d");
    bool acceptable = false, reproducible = false;
    for (guint i = 0; i < gate->diff->devices->len; i++) {
        const DeviceDiff *device = gate->diff->devices->pdata[i];
        acceptable |= diff_device_fails(gate->diff, device);
        reproducible |= device->changed_results > 0 && device->after->outputs_folder;
    }
    if (!acceptable || gate->diff->interrupted)
        return;
    const char *baseline = gate->request.baseline;
    g_autofree char *quoted = g_shell_quote(baseline);
    if (reproducible)
        say("to show a vendor a changed result, run: clprobe repro FILE.cl --baseline %s --output "
            "DIR",
            quoted);
    if (gate->history->is_file)
        say("if this is the new normal, give --baseline a newer run, or a results folder");
    else if (results && is_within(results, baseline))
        say("if this is the new normal, run: clprobe accept %s", quoted);
    else
        say("if this is the new normal, run again with one results folder for both --results and "
            "--baseline, and `clprobe accept` that folder");
}

void gate_warn_of_load(const Run *run)
{
    guint loaded = 0;
    for (guint i = 0; i < run->cells->len; i++)
        loaded += cell_was_loaded(run, run->cells->pdata[i]);
    if (loaded > 0)
        say("%s: other programs were busy while %u of %u cells were timed; for a baseline, run "
            "again "
            "on a quiet machine and `clprobe accept` that run",
            run->device.name, loaded, run->cells->len);
}
