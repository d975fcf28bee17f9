#include "gate/baseline.h"

#include "base/text.h"
#include "gate/fingerprint.h"
#include "run/identity.h"

static bool is_accepted(const Run *run)
{
    return run->gate == GATE_ACCEPTED;
}

/* Format 1 did not record when a run was accepted. */
static gint64 acceptance_order(const Run *run)
{
    return run->accepted ? run->accepted : run_order(run);
}

/* A run with the scope of an earlier one has nothing to add, and is not read; unless an acceptance
 * lies between the two. */
static char *series_of(const GPtrArray *runs, const Run *run)
{
    const gint64 order = run_order(run);
    guint acceptances = 0;
    for (guint i = 0; i < runs->len; i++)
        acceptances += is_accepted(runs->pdata[i]) && !is_accepted(run) &&
                       acceptance_order(runs->pdata[i]) < order;
    return g_strdup_printf("%s %u", run->scope, acceptances);
}

static CellSet *gather(History *history, const GPtrArray *runs, Succession *succeeds,
                       GHashTable *prints)
{
    CellSet *set = cell_set_new();
    g_autoptr(GHashTable) scopes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < runs->len; i++) {
        Run *run = runs->pdata[i];
        const bool in_use = run->probes->len > 0;
        if (g_hash_table_add(scopes, series_of(runs, run)) && history_load(history, run) &&
            !cell_set_offer(set, run, succeeds, prints) && !in_use)
            history_unload(run);
    }
    return set;
}

static bool is_finished(const Run *run)
{
    return is_accepted(run) || (run->complete && run->gate != GATE_PENDING);
}

static int compare_precedence(gconstpointer a, gconstpointer b)
{
    const Run *first = *(Run *const *)a, *second = *(Run *const *)b;
    if (is_accepted(first) != is_accepted(second))
        return is_accepted(first) ? -1 : 1;
    if (!is_accepted(first))
        return run_compare_age(a, b);
    const gint64 one = acceptance_order(first), other = acceptance_order(second);
    return one > other ? -1 : one < other ? 1 : run_compare_age(b, a);
}

/* A run that failed the gate is none, or running the gate again would pass. */
static void add_candidates(GPtrArray *runs, const Track *track)
{
    for (guint i = 0; i < track->len; i++) {
        Run *run = track->pdata[i];
        if (is_finished(run) && run->gate != GATE_FAILED && !history_marks_absence(run))
            g_ptr_array_add(runs, run);
    }
}

/* A new device's first run is its own baseline only if it shows what like devices were held to by
 * then. After an update, or with a new driver beside the old, it would hide what that changed. */
static bool begins_afresh(const Track *own, const GPtrArray *others)
{
    guint unfinished = 0;
    while (!is_finished(own->pdata[unfinished]))
        unfinished++;
    const Run *first = own->pdata[unfinished];
    if (first->gate != GATE_NONE)
        return false;
    g_autofree char *invocation = run_invocation(first);
    for (guint i = 0; i < others->len; i++) {
        const Run *other = others->pdata[i];
        g_autofree char *its_invocation = run_invocation(other);
        if (g_str_equal(its_invocation, invocation) || run_order(other) >= run_order(first))
            continue;
        g_autofree char *theirs = run_environment(other), *ours = run_environment(first);
        return devices_share_driver(&other->device, &first->device) && g_str_equal(theirs, ours);
    }
    return true;
}

GPtrArray *baseline_runs(const GPtrArray *tracks, const Track *own, const Run *device)
{
    g_autoptr(GPtrArray) like = tracks_like(tracks, device);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (guint i = 0; i < like->len; i++)
        if (like->pdata[i] != own)
            add_candidates(shared, like->pdata[i]);
    g_ptr_array_sort(shared, compare_precedence);
    GPtrArray *runs = g_ptr_array_new();
    if (own)
        add_candidates(runs, own);
    g_ptr_array_sort(runs, compare_precedence);
    if (own && runs->len > 0 && begins_afresh(own, shared))
        return runs;
    while (runs->len > 0 && !is_accepted(runs->pdata[runs->len - 1]))
        g_ptr_array_add(shared, g_ptr_array_remove_index(runs, runs->len - 1));
    g_ptr_array_sort(shared, compare_precedence);
    g_ptr_array_extend(runs, shared, NULL, NULL);
    return runs;
}

static bool is_of_current_probe(const RunCell *cell, GHashTable *prints)
{
    const char *now = g_hash_table_lookup(prints, cell->cell->probe);
    return !now || g_str_equal(now, cell->fingerprint);
}

static bool is_later(const RunCell *offered, const RunCell *held)
{
    return !is_accepted(held->run) || run_order(offered->run) > acceptance_order(held->run);
}

/* A baseline of format 1 has no outputs, so the first run since then supplies them. */
static bool supplies_outputs(RunCell *held, const RunCell *offered)
{
    if (held->cell->output_trips != UNKNOWN || held->outputs_cell ||
        offered->cell->output_trips == UNKNOWN || !is_later(offered, held))
        return false;
    held->outputs_run = offered->run;
    held->outputs_cell = offered->cell;
    return true;
}

/* A cell that failed or was skipped stands until a later one works. The foremost that works is the
 * baseline from then on, so accepting a crash accepts nothing that the mended kernel does. */
static bool succeeds_as_baseline(RunCell *held, const RunCell *offered, GHashTable *prints,
                                 bool *used)
{
    if (!same_probe(held, offered))
        return is_of_current_probe(offered, prints) && !is_of_current_probe(held, prints);
    if (offered->cell->status != STATUS_OK)
        return false;
    if (held->cell->status != STATUS_OK && !held->working) {
        held->working = g_memdup2(offered, sizeof *offered);
        held->working->fingerprint = held->fingerprint;
        *used = true;
    }
    if (held->working && is_later(offered, held)) {
        g_autofree RunCell *working = held->working;
        *held = *working;
    }
    *used |= supplies_outputs(held->working ? held->working : held, offered);
    return false;
}

CellSet *baseline_cells(History *history, const GPtrArray *runs, GHashTable *prints)
{
    return gather(history, runs, succeeds_as_baseline, prints);
}

/* The runs since the device last got another driver or came back, newest first. */
static GPtrArray *newest_runs(const Track *track, bool only_finished)
{
    GPtrArray *runs = g_ptr_array_new();
    for (guint i = track->len; i-- > 0;) {
        Run *run = track->pdata[i];
        if (only_finished && !is_finished(run))
            continue;
        if (runs->len > 0 && (history_marks_absence(runs->pdata[0]) || history_marks_absence(run) ||
                              !run_same_driver(run, runs->pdata[0])))
            break;
        g_ptr_array_add(runs, run);
    }
    return runs;
}

CellSet *newest_cells(History *history, const Track *track)
{
    g_autoptr(GPtrArray) runs = newest_runs(track, false);
    return gather(history, runs, NULL, NULL);
}

bool track_is_expected(const Track *track)
{
    for (guint i = track->len; i-- > 0;) {
        const Run *run = track->pdata[i];
        if (history_marks_absence(run) ? is_accepted(run) : is_finished(run))
            return !history_marks_absence(run);
    }
    return false;
}

bool track_has_gone(const Track *track, GPtrArray *matches)
{
    return !g_ptr_array_find(matches, track, NULL) && track_is_expected(track);
}

/* The finished runs of the device's present driver that have the last word on some cell, newest
 * first. */
static GPtrArray *last_words(History *history, const Track *track, bool only_gated)
{
    g_autoptr(GPtrArray) runs = newest_runs(track, true);
    for (guint i = runs->len; only_gated && i-- > 0;)
        if (((const Run *)runs->pdata[i])->gate == GATE_NONE)
            g_ptr_array_remove_index(runs, i);
    if (runs->len > 0 && history_marks_absence(runs->pdata[0]))
        return g_steal_pointer(&runs);
    g_autoptr(CellSet) set = gather(history, runs, NULL, NULL);
    return g_ptr_array_ref(set->runs);
}

static bool any_failed(const GPtrArray *runs)
{
    for (guint i = 0; i < runs->len; i++)
        if (((const Run *)runs->pdata[i])->gate == GATE_FAILED)
            return true;
    return false;
}

/* Whether these very runs were the last to be accepted. */
static bool stand_accepted(const GPtrArray *runs, const Track *track)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < track->len; i++)
        g_ptr_array_add(sorted, track->pdata[i]);
    g_ptr_array_sort(sorted, compare_precedence);
    for (guint i = 0; i < runs->len; i++)
        if (runs->pdata[i] != sorted->pdata[i] || !is_accepted(runs->pdata[i]))
            return false;
    return true;
}

/* A fresh runner's runs, after which a like machine has passed the gate. */
static bool is_overtaken(const GPtrArray *tracks, const Track *track)
{
    const Run *last = track_newest(track);
    g_autoptr(GPtrArray) like = tracks_like(tracks, last);
    for (guint i = 0; ((const Run *)track->pdata[0])->gate != GATE_NONE && i < like->len; i++) {
        const Run *other = track_newest(like->pdata[i]);
        if (run_failures_stand(other) && !run_same_machine(other, last) &&
            run_order(other) > run_order(last))
            return true;
    }
    return false;
}

/* Of all devices or of none: fresh runners are held to the last run to be accepted, and that must
 * not become an old machine's. */
static void add_newest_runs(GPtrArray *chosen, History *history, const GPtrArray *tracks)
{
    bool all_stand = true;
    for (guint i = 0; i < tracks->len; i++) {
        g_autoptr(GPtrArray) newest = last_words(history, tracks->pdata[i], false);
        all_stand &= stand_accepted(newest, tracks->pdata[i]);
        g_ptr_array_extend(chosen, newest, NULL, NULL);
    }
    if (all_stand)
        g_ptr_array_set_size(chosen, 0);
}

GPtrArray *runs_to_accept(History *history)
{
    g_autoptr(GPtrArray) tracks = tracks_of(history->runs);
    GPtrArray *chosen = g_ptr_array_new();
    if (history->is_file) {
        g_ptr_array_extend(chosen, history->runs, NULL, NULL);
        return chosen;
    }
    for (guint i = tracks->len; i-- > 0;)
        if (is_overtaken(tracks, tracks->pdata[i]))
            g_ptr_array_remove_index(tracks, i);
    for (guint i = 0; i < tracks->len; i++) {
        g_autoptr(GPtrArray) gated = last_words(history, tracks->pdata[i], true);
        if (any_failed(gated))
            g_ptr_array_extend(chosen, gated, NULL, NULL);
    }
    if (chosen->len == 0)
        add_newest_runs(chosen, history, tracks);
    g_ptr_array_sort(chosen, run_compare_age);
    return chosen;
}
