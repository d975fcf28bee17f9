#include "gate/match.h"

#include "run/identity.h"

typedef enum {
    KIN_NONE,
    KIN_RENAMED,
    KIN_SAME_LINEAGE,
    KIN_SAME_SIZE, /* one driver can offer the host's processor as several devices */
    KIN_SAME_NAME,
    KIN_SAME_DRIVER,
} Kinship;

/* Drivers differ in how much memory they keep for themselves. */
static constexpr double MEMORY_ALLOWANCE = 0.125;

const Run *track_newest(const Track *track)
{
    return track->pdata[track->len - 1];
}

static bool same_lineage(const Run *a, const Run *b)
{
    if (!g_str_equal(a->device.vendor, b->device.vendor) ||
        devices_are_other_products(&a->device, &b->device))
        return false;
    g_autofree char *one = run_lineage(a), *other = run_lineage(b);
    return g_str_equal(one, other);
}

/* An update can replace a card's name outright; what the card is made of stays. */
static bool looks_renamed(const Device *a, const Device *b)
{
    const double memory_change = (double)a->memory_bytes - (double)b->memory_bytes;
    return a->type != DEVICE_TARGET && a->type == b->type && a->slot == b->slot &&
           g_str_equal(a->vendor, b->vendor) && !g_str_equal(a->driver, b->driver) &&
           a->compute_units == b->compute_units &&
           ABS(memory_change) <= MEMORY_ALLOWANCE * (double)MAX(a->memory_bytes, 0);
}

static Kinship kinship(const Run *a, const Run *b)
{
    if (!run_same_machine(a, b) || devices_are_other_products(&a->device, &b->device))
        return KIN_NONE;
    if (!same_lineage(a, b))
        return looks_renamed(&a->device, &b->device) ? KIN_RENAMED : KIN_NONE;
    if (run_same_driver(a, b))
        return KIN_SAME_DRIVER;
    if (g_str_equal(a->device.name, b->device.name) &&
        g_str_equal(a->device.platform, b->device.platform))
        return KIN_SAME_NAME;
    return a->device.compute_units == b->device.compute_units ? KIN_SAME_SIZE : KIN_SAME_LINEAGE;
}

static int compare_tracks(const Track *a, const Track *b)
{
    return run_compare_age(&a->pdata[a->len - 1], &b->pdata[b->len - 1]);
}

static Track *newest_kin(const GPtrArray *tracks, const Run *device, Kinship wanted,
                         GPtrArray *taken)
{
    Track *found = NULL;
    for (guint i = 0; i < tracks->len; i++) {
        Track *track = tracks->pdata[i];
        /* Copies of one run, and one device listed twice, do share a track. */
        if (kinship(track_newest(track), device) == wanted &&
            (wanted == KIN_SAME_DRIVER || !g_ptr_array_find(taken, track, NULL)) &&
            (!found || compare_tracks(track, found) > 0))
            found = track;
    }
    return found;
}

GPtrArray *tracks_match(const GPtrArray *tracks, const GPtrArray *devices)
{
    GPtrArray *matches = g_ptr_array_new();
    g_ptr_array_set_size(matches, (gint)devices->len);
    for (Kinship wanted = KIN_SAME_DRIVER; wanted > KIN_NONE; wanted--)
        for (guint i = 0; i < devices->len; i++)
            if (!matches->pdata[i])
                matches->pdata[i] = newest_kin(tracks, devices->pdata[i], wanted, matches);
    return matches;
}

static GPtrArray *new_list_in(GPtrArray *lists)
{
    GPtrArray *list = g_ptr_array_new();
    g_ptr_array_add(lists, list);
    return list;
}

/* The runs of each invocation, the oldest first. */
static GPtrArray *batches_of(const GPtrArray *runs)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(sorted, runs->pdata[i]);
    g_ptr_array_sort(sorted, run_compare_age);

    GPtrArray *batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sorted->len; i++) {
        Run *run = sorted->pdata[i];
        g_autofree char *name = run_invocation(run);
        GPtrArray *batch = g_hash_table_lookup(by_name, name);
        if (!batch) {
            batch = new_list_in(batches);
            g_hash_table_insert(by_name, g_steal_pointer(&name), batch);
        }
        g_ptr_array_add(batch, run);
    }
    return batches;
}

GPtrArray *tracks_of(const GPtrArray *runs)
{
    GPtrArray *tracks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) batches = batches_of(runs);
    for (guint b = 0; b < batches->len; b++) {
        const GPtrArray *batch = batches->pdata[b];
        g_autoptr(GPtrArray) matches = tracks_match(tracks, batch);
        for (guint i = 0; i < batch->len; i++) {
            Track *track = matches->pdata[i];
            if (!track)
                track = newest_kin(tracks, batch->pdata[i], KIN_SAME_DRIVER, matches);
            g_ptr_array_add(track ? track : new_list_in(tracks), batch->pdata[i]);
        }
    }
    return tracks;
}

GPtrArray *tracks_like(const GPtrArray *tracks, const Run *device)
{
    GPtrArray *like = g_ptr_array_new();
    for (guint i = 0; i < tracks->len; i++)
        if (same_lineage(track_newest(tracks->pdata[i]), device))
            g_ptr_array_add(like, tracks->pdata[i]);
    return like;
}
