#include "cli/gate.h"

#include <string.h>

#include "base/text.h"
#include "cli/progress.h"
#include "run/identity.h"
#include "worker/interrupt.h"

/* A change counts when it shows in the first measurement and in each of these. */
enum { MEASURED_AGAIN = 2 };

struct Gatekeeper {
    const Options *options;
    History *baseline;
    GPtrArray *tracks;
    Diff *diff;

    const GArray *jobs;
    bool on_targets;
    GPtrArray *subjects; /* all that are here, the chosen first */
    guint chosen;
    GPtrArray *present; /* an empty Run * for each subject */
    GPtrArray *matches; /* the Track * of each subject, or NULL */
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
    Gatekeeper *gate = g_new(Gatekeeper, 1);
    *gate = (Gatekeeper){.options = options,
                         .baseline = baseline,
                         .tracks = tracks_of(baseline->runs),
                         .diff = diff_new(baseline->runs),
                         .subjects = g_ptr_array_new(),
                         .present = g_ptr_array_new_with_free_func((GDestroyNotify)run_free)};
    gate->diff->gated = true;
    return gate;
}

void gate_free(Gatekeeper *gate)
{
    g_clear_pointer(&gate->matches, g_ptr_array_unref);
    g_ptr_array_unref(gate->present);
    g_ptr_array_unref(gate->subjects);
    diff_free(gate->diff);
    g_ptr_array_unref(gate->tracks);
    history_free(gate->baseline);
    g_free(gate);
}

static void add_subjects(Gatekeeper *gate, const GPtrArray *subjects)
{
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        if (g_ptr_array_find(gate->subjects, subject, NULL))
            continue;
        g_ptr_array_add(gate->subjects, subject);
        g_ptr_array_add(gate->present, run_begin(subject->device, gate->options->seed));
    }
}

void gate_begin(Gatekeeper *gate, const GPtrArray *subjects, const Inventory *inventory,
                const GArray *jobs)
{
    gate->jobs = jobs;
    gate->on_targets = !inventory;
    gate->chosen = subjects->len;
    add_subjects(gate, subjects);
    for (guint i = 0; inventory && i < inventory->platforms->len; i++)
        add_subjects(gate, ((const Platform *)inventory->platforms->pdata[i])->subjects);
    gate->matches = tracks_match(gate->tracks, gate->present);
}

static Cell *cell_of(const Job *job, Shape shape, Evidence evidence)
{
    return cell_new(job->probe->name, job->options, shape, evidence);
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

/* A fluke that looks like an improvement would be the next baseline, and cause an alarm then. */
static bool is_suspect(const Answer *before, const Answer *after)
{
    g_autoptr(GString) reason = g_string_new(NULL);
    const Change change = diff_cell(before, after, reason);
    return change == CHANGE_REGRESSED || change == CHANGE_LOST ||
           (change == CHANGE_IMPROVED && after->cell->evidence == EVIDENCE_TIMING);
}

/* cell_key() -> where the run holds the cell. */
static GHashTable *suspects_in(const Run *run, const Answers *expected)
{
    GHashTable *suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Answers) found = answers_of_run(run);
    for (guint i = 0; i < run->cells->len; i++) {
        const Cell *cell = run->cells->pdata[i];
        if (is_suspect(answers_find(expected, cell), answers_find(found, cell)))
            g_hash_table_insert(suspects, cell_key(cell), &run->cells->pdata[i]);
    }
    return suspects;
}

/* Swaps the run's suspects with the cells that were measured again. */
static void take_cells(GHashTable *suspects, const Run *again)
{
    for (guint i = 0; i < again->cells->len; i++) {
        Cell *later = again->cells->pdata[i];
        g_autofree char *key = cell_key(later);
        void **place = g_hash_table_lookup(suspects, key);
        Cell *first = *place;
        if (cell_failed(first) && !cell_failed(later)) {
            text_take(&later->note,
                      g_strdup_printf("it failed once, and not when run again (%s: %s)",
                                      status_names[first->status], first->note));
            say("%s on %s: %s", later->probe, again->device.name, later->note);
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

static void measure_again(const Gatekeeper *gate, Subject *subject, PoolSettings settings,
                          GHashTable *suspects)
{
    const guint count = g_hash_table_size(suspects);
    say("%s: measuring %u changed cell%s again", subject->device->name, count,
        count > 1 ? "s" : "");
    g_autoptr(GArray) jobs = jobs_for(gate->jobs, suspects);
    g_autoptr(Run) again = run_begin(subject->device, settings.seed);
    settings.progress = draw_progress;
    pool_run(subject, jobs, &settings, again);
    progress_clear();
    take_cells(suspects, again);
}

/* Evidence that has gone needs a cell, or there would be nothing to accept. */
static void record_missing_code(const GArray *jobs, const Answers *expected, Run *run)
{
    g_autoptr(Answers) found = answers_of_run(run);
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        g_autoptr(Cell) cell = cell_of(job, plan_code_shape(job->probe), EVIDENCE_CODE);
        const Cell *was = answers_find(expected, cell)->cell;
        if (!job->code || !was || was->status != STATUS_OK || answers_find(found, cell)->cell)
            continue;
        cell->status = STATUS_SKIPPED;
        cell->note = g_strdup("the driver no longer hands out its generated code");
        g_ptr_array_add(run->cells, g_steal_pointer(&cell));
    }
    plan_sort_cells(jobs, run->cells);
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

void gate_check(Gatekeeper *gate, Subject *subject, const PoolSettings *settings, Run *run)
{
    guint index = 0;
    g_ptr_array_find(gate->subjects, subject, &index);
    g_autoptr(Answers) expected = answers_expected(gate->tracks, gate->matches->pdata[index], run);
    for (int round = 0; round < MEASURED_AGAIN && !interrupted(); round++) {
        g_autoptr(GHashTable) suspects = suspects_in(run, expected);
        if (g_hash_table_size(suspects) == 0)
            break;
        measure_again(gate, subject, *settings, suspects);
    }
    record_missing_code(gate->jobs, expected, run);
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
    for (char **name = options->devices; *name; name++)
        if (device_answers_to(device, *name))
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

static void add_lost_devices(Gatekeeper *gate, GPtrArray *runs)
{
    for (guint i = 0; i < gate->tracks->len; i++) {
        const Track *track = gate->tracks->pdata[i];
        const Run *last = track_newest(track);
        if (g_ptr_array_find(gate->matches, track, NULL) || !track_is_expected(track) ||
            !was_asked_for(gate, &last->device))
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
        say("if this is the new normal, run again with --results %s, then: clprobe accept %s",
            quoted, quoted);
}
