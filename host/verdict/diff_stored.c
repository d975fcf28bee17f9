/* Pairs the devices of two sets of stored runs, and decides what the newer set was asked for. */
#include "run/identity.h"
#include "verdict/diff.h"

/* What the newer runs of a device cover. Borrows the probes' names and hashes. */
typedef struct {
    GHashTable *hashes;  /* probe name -> hash */
    GHashTable *columns; /* column_of() each cell */
} Coverage;

static char *column_of(const Cell *cell)
{
    return g_strdup_printf("%d %d %s", cell->shape, cell->evidence, cell->options);
}

/* A shape, a set of options or a kind of evidence that no newer cell has was left out on purpose;
 * and an edited probe may well have other shapes. */
static bool is_covered(const Answer *expected, const void *data)
{
    const Coverage *coverage = data;
    const char *hash = g_hash_table_lookup(coverage->hashes, expected->probe->name);
    g_autofree char *column = column_of(expected->cell);
    return !hash || (g_str_equal(hash, expected->probe->hash) &&
                     g_hash_table_contains(coverage->columns, column));
}

static void add_device(Diff *diff, const Answers *before, const Answers *after)
{
    g_autoptr(GHashTable) hashes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; after && i < after->list->len; i++) {
        const Answer *answer = after->list->pdata[i];
        g_hash_table_insert(hashes, answer->probe->name, answer->probe->hash);
        g_hash_table_add(columns, column_of(answer->cell));
    }
    g_autoptr(DeviceDiff) device =
        device_diff_new(before, after, is_covered, &(Coverage){hashes, columns});
    if (device->rows->len > 0)
        g_ptr_array_add(diff->devices, g_steal_pointer(&device));
}

/* The older runs less the newer, when those are a part of them, as in `diff results results/x`;
 * else NULL. */
static GPtrArray *remainder_of(const History *before, const History *after)
{
    g_autoptr(GHashTable) newer = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < after->runs->len; i++)
        g_hash_table_add(newer, ((Run *)after->runs->pdata[i])->id);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (guint i = 0; i < before->runs->len; i++) {
        Run *run = before->runs->pdata[i];
        if (g_hash_table_contains(newer, run->id))
            g_hash_table_add(found, run->id);
        else
            g_ptr_array_add(rest, run);
    }
    return rest->len > 0 && g_hash_table_size(found) == g_hash_table_size(newer)
               ? g_steal_pointer(&rest)
               : NULL;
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

Diff *diff_histories(const History *before, const History *after)
{
    g_autoptr(GPtrArray) remainder = remainder_of(before, after);
    const GPtrArray *baseline = remainder ? remainder : before->runs;
    g_autoptr(GPtrArray) old_tracks = tracks_of(baseline);
    g_autoptr(GPtrArray) present = tracks_of(after->runs);
    for (guint i = present->len; i-- > 0;)
        if (run_marks_absence(track_newest(present->pdata[i])))
            g_ptr_array_remove_index(present, i);
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    for (guint i = 0; i < present->len; i++) {
        const Track *track = present->pdata[i];
        g_ptr_array_add(devices, track->pdata[track->len - 1]);
    }

    Diff *diff = diff_new(baseline);
    g_autoptr(GPtrArray) matches = tracks_match(old_tracks, devices);
    for (guint i = 0; i < present->len; i++) {
        g_autoptr(Answers) expected =
            answers_expected(old_tracks, matches->pdata[i], devices->pdata[i]);
        g_autoptr(Answers) latest = answers_latest(present->pdata[i]);
        add_device(diff, expected, latest);
    }
    /* One file is one device, and says nothing of the others; nor does a part of a folder. */
    for (guint i = 0; !after->is_file && !remainder && i < old_tracks->len; i++) {
        const Track *own = old_tracks->pdata[i];
        if (g_ptr_array_find(matches, own, NULL) || !track_is_expected(own) ||
            !was_looked_for(track_newest(own), after->runs))
            continue;
        g_autoptr(Answers) expected = answers_expected(old_tracks, own, track_newest(own));
        add_device(diff, expected, NULL);
    }
    return diff;
}
