/* Pairs the devices of two sets of stored runs, and decides what the newer set was asked for. */
#include "gate/diff.h"
#include "run/identity.h"

/* What the newer runs of a device cover. Borrows from their cells. */
typedef struct {
    GHashTable *prints;  /* probe name -> fingerprint */
    GHashTable *columns; /* column_of() each cell */
} Coverage;

typedef struct {
    Diff *diff;
    History *before;
    GPtrArray *tracks; /* of the baseline */
    const char *const *probes;
} Pairing;

static char *column_of(const Cell *cell)
{
    return g_strdup_printf("%d %d %s", cell->shape, cell->evidence, cell->options);
}

/* A shape, a set of options or a kind of evidence that no newer cell has was left out on purpose;
 * and an edited probe may well have other shapes. */
static bool is_covered(const RunCell *expected, const void *data)
{
    const Coverage *coverage = data;
    const char *print = g_hash_table_lookup(coverage->prints, expected->probe->name);
    g_autofree char *column = column_of(expected->cell);
    return !print || (g_str_equal(print, expected->fingerprint) &&
                      g_hash_table_contains(coverage->columns, column));
}

/* `after` is NULL for a device that has gone. */
static void add_device(const Pairing *pairing, const Track *own, const Run *device, CellSet *after)
{
    g_autoptr(GHashTable) prints = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (after)
        cell_set_narrow(after, pairing->probes);
    for (guint i = after ? after->list->len : 0; i-- > 0;) {
        const RunCell *found = after->list->pdata[i];
        g_hash_table_insert(prints, found->probe->name, found->fingerprint);
        g_hash_table_add(columns, column_of(found->cell));
    }
    g_autoptr(GPtrArray) runs = baseline_runs(pairing->tracks, own, device);
    g_autoptr(CellSet) before = baseline_cells(pairing->before, runs, prints);
    cell_set_narrow(before, pairing->probes);
    diff_add_device(pairing->diff, before, after, is_covered, &(Coverage){prints, columns});
}

/* The runs of `from` that `other` lacks. */
static GPtrArray *only_in(const History *from, const History *other)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < other->runs->len; i++)
        g_hash_table_add(ids, ((Run *)other->runs->pdata[i])->id);
    GPtrArray *rest = g_ptr_array_new();
    for (guint i = 0; i < from->runs->len; i++)
        if (!g_hash_table_contains(ids, ((Run *)from->runs->pdata[i])->id))
            g_ptr_array_add(rest, from->runs->pdata[i]);
    return rest;
}

/* The devices that the newer side has seen. Where it is a copy of the older side with `fresh` runs
 * added, only those count: a run compared with itself shows nothing. */
static GPtrArray *present_tracks(const History *after, const GPtrArray *fresh)
{
    g_autoptr(GHashTable) is_fresh = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < fresh->len; i++)
        g_hash_table_add(is_fresh, fresh->pdata[i]);
    GPtrArray *tracks = tracks_of(after->runs);
    for (guint i = tracks->len; i-- > 0;) {
        Track *track = tracks->pdata[i];
        for (guint r = track->len; fresh->len > 0 && r-- > 0;)
            if (!g_hash_table_contains(is_fresh, track->pdata[r]))
                g_ptr_array_remove_index(track, r);
        if (track->len == 0 || history_marks_absence(track_newest(track)))
            g_ptr_array_remove_index(tracks, i);
    }
    return tracks;
}

/* `clprobe inspect` does not ask for devices, nor `clprobe` for compilers' targets. */
static bool was_looked_for(const Run *device, const GPtrArray *runs)
{
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        if (run_same_machine(run, device) &&
            (run->device.type == DEVICE_TARGET) == (device->device.type == DEVICE_TARGET))
            return true;
    }
    return false;
}

Diff *diff_histories(History *before, History *after, const char *const *probes, double threshold)
{
    g_autoptr(GPtrArray) fresh = only_in(after, before);
    g_autoptr(GPtrArray) rest = only_in(before, after);
    /* As in `diff results results/x`, where the newer runs are a part of the older. */
    const bool is_part = fresh->len == 0 && rest->len > 0;
    const GPtrArray *baseline = is_part ? rest : before->runs;
    g_autoptr(GPtrArray) old_tracks = tracks_of(baseline);
    g_autoptr(GPtrArray) present = present_tracks(after, fresh);
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    for (guint i = 0; i < present->len; i++) {
        const Track *track = present->pdata[i];
        g_ptr_array_add(devices, track->pdata[track->len - 1]);
    }

    const Pairing pairing = {diff_new(threshold, false), before, old_tracks, probes};
    g_autoptr(GPtrArray) matches = tracks_match(old_tracks, devices);
    for (guint i = 0; i < present->len; i++) {
        g_autoptr(CellSet) newest = newest_cells(after, present->pdata[i]);
        add_device(&pairing, matches->pdata[i], devices->pdata[i], newest);
    }
    /* One file is one device, and says nothing of the others; nor does a part of a folder. */
    for (guint i = 0; !after->is_file && !is_part && i < old_tracks->len; i++) {
        const Track *own = old_tracks->pdata[i];
        if (track_has_gone(own, matches) && was_looked_for(track_newest(own), fresh))
            add_device(&pairing, own, track_newest(own), NULL);
    }
    return pairing.diff;
}
