#include "gate/gate.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "device/select.h"
#include "gate/recheck.h"
#include "run/identity.h"

struct Gatekeeper {
    const Options *options;
    History *baseline;
    GPtrArray *tracks;
    Diff *diff;

    const GArray *jobs;
    bool on_targets;
    GPtrArray *handles; /* all that are here, the chosen first */
    guint chosen;
    GPtrArray *present; /* an empty Run * for each handle */
    GPtrArray *matches; /* the Track * of each handle, or NULL */
};

Gatekeeper *gate_new(const Options *options, GError **error)
{
    History *baseline = history_read_baseline(options->baseline, error);
    if (!baseline) {
        if (error)
            text_take(
                &(*error)->message,
                g_strdup_printf("--baseline: %s; a run without --baseline makes the first one",
                                (*error)->message));
        return NULL;
    }
    /* A device whose only baseline cannot be read would pass whatever it did. */
    if (baseline->damaged > 0) {
        history_free(baseline);
        fail(error, ERROR_INPUT,
             "--baseline: not every run in %s can be read; restore or remove what is named above",
             options->baseline);
        return NULL;
    }
    Gatekeeper *gate = g_new(Gatekeeper, 1);
    *gate = (Gatekeeper){.options = options,
                         .baseline = baseline,
                         .tracks = tracks_of(baseline->runs),
                         .diff = diff_new(baseline->runs),
                         .handles = g_ptr_array_new(),
                         .present = g_ptr_array_new_with_free_func((GDestroyNotify)run_free)};
    gate->diff->gated = true;
    return gate;
}

void gate_free(Gatekeeper *gate)
{
    g_clear_pointer(&gate->matches, g_ptr_array_unref);
    g_ptr_array_unref(gate->present);
    g_ptr_array_unref(gate->handles);
    diff_free(gate->diff);
    g_ptr_array_unref(gate->tracks);
    history_free(gate->baseline);
    g_free(gate);
}

static void add_handles(Gatekeeper *gate, const GPtrArray *handles)
{
    for (guint i = 0; i < handles->len; i++) {
        DeviceHandle *handle = handles->pdata[i];
        if (g_ptr_array_find(gate->handles, handle, NULL))
            continue;
        g_ptr_array_add(gate->handles, handle);
        g_ptr_array_add(gate->present, run_begin(handle->device, gate->options->seed));
    }
}

void gate_begin(Gatekeeper *gate, const GPtrArray *handles, const Inventory *inventory,
                const GArray *jobs)
{
    gate->jobs = jobs;
    gate->on_targets = !inventory;
    gate->chosen = handles->len;
    add_handles(gate, handles);
    for (guint i = 0; inventory && i < inventory->platforms->len; i++)
        add_handles(gate, ((const Platform *)inventory->platforms->pdata[i])->handles);
    gate->matches = tracks_match(gate->tracks, gate->present);
}

static bool is_planned(const Answer *expected, const void *data)
{
    const GArray *jobs = data;
    const Cell *cell = expected->cell;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        if (g_str_equal(job->probe->name, cell->probe) && g_str_equal(job->options, cell->options))
            return cell->evidence == EVIDENCE_TIMING
                       ? job->timed[cell->shape]
                       : job->code && cell->shape == plan_code_shape(job->probe);
    }
    return false;
}

static bool ran_ungated_after_a_failure(const Track *track)
{
    if (track_newest(track)->gate != GATE_NONE)
        return false;
    g_autoptr(GPtrArray) open = track_open_failures(track);
    return open->len > 0;
}

void gate_check(Gatekeeper *gate, DeviceHandle *handle, const PoolSettings *settings, Run *run)
{
    guint index = 0;
    g_ptr_array_find(gate->handles, handle, &index);
    const Track *own = gate->matches->pdata[index];
    if (own && ran_ungated_after_a_failure(own))
        say("%s: an earlier gate failed and was not accepted, so the runs since are no baseline",
            run->device.name);
    g_autoptr(Answers) expected = answers_expected(gate->tracks, own, run);
    recheck_run(handle, gate->jobs, settings, expected, run);
    g_autoptr(Answers) found = answers_of_run(run);
    if (run->cells->len > 0)
        g_ptr_array_add(gate->diff->devices,
                        device_diff_new(expected, found, is_planned, gate->jobs));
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
    const Options *options = gate->options;
    if (gate->on_targets != (device->type == DEVICE_TARGET))
        return false;
    if (gate->on_targets)
        return !options->targets[0] && !vendor_is_here(gate, device->vendor);
    /* When a device goes, its number passes to another. */
    for (char **name = options->devices; *name; name++)
        if (device_answers_to(device, *name) || spec_is_numbered(*name, NULL, NULL))
            return true;
    return options->all_platforms ||
           (!options->devices[0] && (device->type == DEVICE_GPU || gate->chosen == 0));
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
    for (char **spec = gate->options->devices; *spec; spec++)
        if (knows_name(gate, *spec))
            g_strv_builder_add(known, *spec);
    return g_strv_builder_end(known);
}

static void add_lost_devices(Gatekeeper *gate, GPtrArray *runs)
{
    for (guint i = 0; i < gate->tracks->len; i++) {
        const Track *track = gate->tracks->pdata[i];
        const Run *last = track_newest(track);
        if (!track_has_gone(track, gate->matches) || !was_asked_for(gate, &last->device))
            continue;
        g_autoptr(Run) absence = run_begin(&last->device, gate->options->seed);
        if (!run_same_machine(absence, last))
            continue;
        g_autoptr(Answers) expected = answers_expected(gate->tracks, track, last);
        g_autoptr(DeviceDiff) lost = device_diff_new(expected, NULL, is_planned, gate->jobs);
        if (lost->rows->len == 0)
            continue;
        absence->complete = true;
        absence->gate = GATE_FAILED;
        g_ptr_array_add(runs, g_steal_pointer(&absence));
        g_ptr_array_add(gate->diff->devices, g_steal_pointer(&lost));
    }
}

const Diff *gate_finish(Gatekeeper *gate, GPtrArray *runs, bool driver_failed)
{
    Diff *diff = gate->diff;
    diff->driver_failed = driver_failed;
    for (guint i = 0; i < runs->len; i++)
        ((Run *)runs->pdata[i])->gate =
            diff_device_fails(diff, diff->devices->pdata[i]) ? GATE_FAILED : GATE_PASSED;
    add_lost_devices(gate, runs);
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
    bool acceptable = false;
    for (guint i = 0; i < gate->diff->devices->len; i++)
        acceptable = acceptable || diff_device_fails(gate->diff, gate->diff->devices->pdata[i]);
    if (!acceptable)
        return;
    const char *baseline = gate->options->baseline;
    g_autofree char *quoted = g_shell_quote(baseline);
    if (gate->baseline->is_file)
        say("if this is the new normal, give --baseline a newer run, or a results folder");
    else if (results && is_within(results, baseline))
        say("if this is the new normal, run: clprobe accept %s", quoted);
    else
        say("if this is the new normal, run again with one results folder for both --results and "
            "--baseline, and `clprobe accept` that folder");
}
