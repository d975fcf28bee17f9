#include "gate/diff.h"

#include <math.h>

#include "base/private.h"
#include "base/text.h"
#include "gate/outputs.h"

Comparison diff_cell(const RunCell *before, const RunCell *after, double threshold)
{
    g_autofree char *words = NULL;
    const RunCell kept = run_cell_outputs(before);
    const ResultChange result = outputs_compare(&kept, after, &words);
    return compare_cells(before, after, result, words, threshold);
}

static void clear_row(void *row)
{
    comparison_clear(&((DiffRow *)row)->comparison);
}

static void device_diff_free(void *data)
{
    g_array_unref(((DeviceDiff *)data)->rows);
    g_ptr_array_unref(((DeviceDiff *)data)->unasked_probes);
    g_free(data);
}

/* Whether anything was judged. A time that noise left unclear has still bounded the slowdown. */
static bool compares(const DiffRow *row)
{
    const Comparison *comparison = &row->comparison;
    if (comparison->change == CHANGE_REGRESSED || comparison->result == RESULT_LOST)
        return true;
    if (comparison->result == RESULT_UNCLEAR)
        return false;
    return same_probe(&row->before, &row->after) && comparison->change != CHANGE_INCOMPARABLE &&
           row->before.cell->status != STATUS_SKIPPED;
}

static void add_row(const Diff *diff, DeviceDiff *device, const RunCell *before,
                    const RunCell *after)
{
    DiffRow row = {*before, *after, diff_cell(before, after, diff->threshold), false};
    if (!after->cell)
        text_take(&row.comparison.reason,
                  g_strdup(device->after ? "the newer run lacks it" : "the device has gone"));
    row.fails_unaccepted =
        diff->gated && row.comparison.change != CHANGE_REGRESSED && failure_is_open(before, after);
    device->shared += compares(&row);
    row.before.fingerprint = row.after.fingerprint = NULL;
    row.before.working = NULL;
    g_array_append_val(device->rows, row);
}

static DiffRow *row_at(const DeviceDiff *device, guint index)
{
    return &g_array_index(device->rows, DiffRow, index);
}

/* One cell that can no longer be timed is no finding. A device with only such is as good as gone.
 */
static void lose_untimeable_device(DeviceDiff *device)
{
    for (guint i = 0; i < device->rows->len; i++) {
        const Comparison *comparison = &row_at(device, i)->comparison;
        if (!comparison->untimeable && !isnan(comparison_slowdown(comparison)))
            return;
    }
    for (guint i = 0; i < device->rows->len; i++) {
        Comparison *comparison = &row_at(device, i)->comparison;
        if (comparison->untimeable)
            comparison->change = MIN(comparison->change, CHANGE_LOST);
    }
}

/* The fault as it is stored, less what is new each time: addresses, process numbers and the names
 * of temporary files. */
static char *lasting_words(const char *fault)
{
    g_autoptr(GRegex) passing =
        g_regex_new("0x[[:xdigit:]]+|\\b[[:xdigit:]]{8,}\\b|(?<![-\\d])\\d{4,}|"
                    "\\S*\\.clprobe-temporary-\\S*",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *stored = without_private_names(fault);
    return g_regex_replace_literal(passing, stored, -1, 0, "#", 0, NULL);
}

/* Between stored runs, as with failing cells, only one that the baseline lacks counts. */
static guint count_open_faults(const Diff *diff, const CellSet *before, const Run *after)
{
    g_autoptr(GHashTable) accepted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint r = 0; r < before->runs->len; r++) {
        const Run *run = before->runs->pdata[r];
        for (guint i = 0; (!diff->gated || run_failures_stand(run)) && i < run->faults->len; i++)
            g_hash_table_add(accepted, lasting_words(run->faults->pdata[i]));
    }
    guint open = 0;
    for (guint i = 0; i < after->faults->len; i++) {
        g_autofree char *words = lasting_words(after->faults->pdata[i]);
        open += !g_hash_table_contains(accepted, words);
    }
    return open;
}

static int rank_of(const DiffRow *row)
{
    const Comparison *comparison = &row->comparison;
    if (comparison->result == RESULT_CHANGED)
        return 0;
    if (comparison->change == CHANGE_REGRESSED && cell_failed(row->after.cell))
        return 1;
    return row->fails_unaccepted ? 3 + 2 * CHANGE_LOST : 2 + 2 * (int)comparison->change;
}

/* The greater, the sooner a row comes among its like. */
static double weight_of(const Comparison *comparison)
{
    const KernelChange *kernels = comparison->kernels;
    const double weight = comparison->change == CHANGE_IMPROVED
                              ? 1 / fmin(kernels[ROLE_PLAIN].slowdown, kernels[ROLE_HAND].slowdown)
                              : comparison_slowdown(comparison);
    return isnan(weight) ? 0 : weight;
}

int diff_row_order(gconstpointer a, gconstpointer b)
{
    const DiffRow *first = a, *second = b;
    const double one = weight_of(&first->comparison), other = weight_of(&second->comparison);
    const int order = rank_of(first) - rank_of(second);
    return order ? order : (one < other) - (one > other);
}

static int device_order(gconstpointer a, gconstpointer b)
{
    return diff_row_order(row_at(*(DeviceDiff *const *)a, 0), row_at(*(DeviceDiff *const *)b, 0));
}

static const Run *commonest_baseline(const DeviceDiff *device, const CellSet *before)
{
    const Run *commonest = NULL;
    guint most = 0;
    for (guint r = 0; r < before->runs->len; r++) {
        guint count = 0;
        for (guint i = 0; i < device->rows->len; i++)
            count += row_at(device, i)->before.run == before->runs->pdata[r];
        if (!commonest || count > most) {
            commonest = before->runs->pdata[r];
            most = count;
        }
    }
    return commonest;
}

static void sum_up(DeviceDiff *device)
{
    lose_untimeable_device(device);
    g_array_sort(device->rows, diff_row_order);
    for (guint i = 0; i < device->rows->len; i++) {
        const DiffRow *row = row_at(device, i);
        device->counts[row->comparison.change]++;
        device->changed_results += row->comparison.result == RESULT_CHANGED;
        device->failures += row->fails_unaccepted;
    }
}

static void note_unasked(DeviceDiff *device, const RunCell *expected, const CellSet *after)
{
    device->unasked++;
    char *name = expected->cell->probe;
    bool named = g_ptr_array_find_with_equal_func(device->unasked_probes, name, g_str_equal, NULL);
    for (guint i = 0; after && !named && i < after->list->len; i++)
        named = g_str_equal(((const RunCell *)after->list->pdata[i])->cell->probe, name);
    if (!named)
        g_ptr_array_add(device->unasked_probes, name);
}

const DeviceDiff *diff_add_device(Diff *diff, const CellSet *before, const CellSet *after,
                                  Asked *asked, const void *data)
{
    DeviceDiff *device = g_new(DeviceDiff, 1);
    *device = (DeviceDiff){.after = after && after->runs->len > 0 ? after->runs->pdata[0] : NULL,
                           .unasked_probes = g_ptr_array_new(),
                           .rows = g_array_new(FALSE, FALSE, sizeof(DiffRow))};
    g_array_set_clear_func(device->rows, clear_row);
    for (guint i = 0; after && i < after->list->len; i++) {
        const RunCell *found = after->list->pdata[i];
        add_row(diff, device, cell_set_find(before, found->cell), found);
    }
    for (guint i = 0; i < before->list->len; i++) {
        const RunCell *expected = before->list->pdata[i];
        if (expected->cell->status == STATUS_SKIPPED ||
            (after && cell_set_find(after, expected->cell)->cell))
            continue;
        if (asked(expected, data))
            add_row(diff, device, expected, &(RunCell){});
        else
            note_unasked(device, expected, after);
    }
    if (device->rows->len == 0) {
        device_diff_free(device);
        return NULL;
    }
    sum_up(device);
    device->before = commonest_baseline(device, before);
    device->faults = device->after ? count_open_faults(diff, before, device->after) : 0;
    g_ptr_array_add(diff->devices, device);
    g_ptr_array_sort(diff->devices, device_order);
    return device;
}

const Run *device_diff_run(const DeviceDiff *device)
{
    return device->after ? device->after : device->before;
}

const RunCell *diff_row_side(const DiffRow *row)
{
    return row->after.cell ? &row->after : &row->before;
}

bool diff_row_fails(const DiffRow *row)
{
    return row->comparison.change <= CHANGE_LOST || row->fails_unaccepted;
}

Diff *diff_new(double threshold, bool gated)
{
    Diff *diff = g_new(Diff, 1);
    *diff = (Diff){.devices = g_ptr_array_new_with_free_func(device_diff_free),
                   .threshold = threshold,
                   .gated = gated};
    return diff;
}

void diff_free(Diff *diff)
{
    g_ptr_array_unref(diff->devices);
    g_free(diff);
}

guint diff_count(const Diff *diff, Change change)
{
    guint count = 0;
    for (guint i = 0; i < diff->devices->len; i++)
        count += ((const DeviceDiff *)diff->devices->pdata[i])->counts[change];
    return count;
}

bool diff_has_nothing_in_common(const Diff *diff)
{
    for (guint i = 0; i < diff->devices->len; i++)
        if (((const DeviceDiff *)diff->devices->pdata[i])->shared > 0)
            return false;
    return true;
}

bool diff_device_fails(const Diff *diff, const DeviceDiff *device)
{
    for (guint i = 0; i < device->rows->len; i++)
        if (diff_row_fails(row_at(device, i)))
            return true;
    return device->faults > 0 || diff_has_nothing_in_common(diff);
}

bool diff_fails(const Diff *diff)
{
    for (guint i = 0; i < diff->devices->len; i++)
        if (diff_device_fails(diff, diff->devices->pdata[i]))
            return true;
    return diff->devices->len == 0 || diff->driver_failed || diff->interrupted;
}
