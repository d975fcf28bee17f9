#include "gate/diff.h"

static void clear_row(void *row)
{
    g_free(((DiffRow *)row)->reason);
}

static void add_row(DeviceDiff *device, const Answer *before, const Answer *after)
{
    GString *reason = g_string_new(after->cell     ? NULL
                                   : device->after ? "the newer run lacks it"
                                                   : "the device has gone");
    const Change change = diff_cell(before, after, reason);
    const DiffRow row = {*before, *after, change, g_string_free(reason, FALSE)};
    g_array_append_val(device->rows, row);
    device->counts[change]++;
    device->shared += answers_share_source(before, after) && change != CHANGE_INCOMPARABLE &&
                      (before->cell->status != STATUS_SKIPPED || change == CHANGE_REGRESSED);
    device->failures += change != CHANGE_REGRESSED && failure_is_open(before, after);
}

/* One cell that has turned unclear is no finding. A device on which nothing can be told any more
 * is as good as gone. */
static void lose_vanished_verdicts(DeviceDiff *device)
{
    for (guint i = 0; i < device->rows->len; i++) {
        DiffRow *row = &g_array_index(device->rows, DiffRow, i);
        if (row->change == CHANGE_INCOMPARABLE && answers_share_source(&row->before, &row->after) &&
            row->before.judgement.verdict != VERDICT_UNCLEAR &&
            row->after.judgement.verdict == VERDICT_UNCLEAR) {
            device->counts[row->change]--;
            row->change = CHANGE_LOST;
            device->counts[row->change]++;
        }
    }
}

/* A run passes only with faults that were accepted, so a passed one hands that on. */
static guint count_open_faults(const Run *before, const Run *after)
{
    guint open = 0;
    for (guint i = 0; i < after->faults->len; i++)
        open += !before || before->gate == GATE_NONE ||
                !g_ptr_array_find_with_equal_func(before->faults, after->faults->pdata[i],
                                                  g_str_equal, NULL);
    return open;
}

DeviceDiff *device_diff_new(const Answers *before, const Answers *after, Asked *asked,
                            const void *data)
{
    DeviceDiff *device = g_new(DeviceDiff, 1);
    *device = (DeviceDiff){.before = before->newest,
                           .after = after ? after->newest : NULL,
                           .rows = g_array_new(FALSE, FALSE, sizeof(DiffRow))};
    g_array_set_clear_func(device->rows, clear_row);
    for (guint i = 0; after && i < after->list->len; i++) {
        const Answer *answer = after->list->pdata[i];
        add_row(device, answers_find(before, answer->cell), answer);
    }
    for (guint i = 0; i < before->list->len; i++) {
        const Answer *expected = before->list->pdata[i];
        if (expected->cell->status == STATUS_SKIPPED ||
            (after && answers_find(after, expected->cell)->cell))
            continue;
        if (asked(expected, data))
            add_row(device, expected, &(Answer){0});
        else
            device->unasked++;
    }
    if (device->shared == 0)
        lose_vanished_verdicts(device);
    device->faults = device->after ? count_open_faults(device->before, device->after) : 0;
    return device;
}

void device_diff_free(DeviceDiff *device)
{
    g_array_unref(device->rows);
    g_free(device);
}

const Run *device_diff_run(const DeviceDiff *device)
{
    return device->after ? device->after : device->before;
}

const Answer *diff_row_answer(const DiffRow *row)
{
    return row->after.cell ? &row->after : &row->before;
}

Diff *diff_new(const GPtrArray *baseline)
{
    Diff *diff = g_new(Diff, 1);
    *diff = (Diff){.devices = g_ptr_array_new_with_free_func((GDestroyNotify)device_diff_free)};
    for (guint i = 0; i < baseline->len; i++)
        diff->held_back += !run_can_be_baseline(baseline->pdata[i]);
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
    return device->counts[CHANGE_REGRESSED] + device->counts[CHANGE_LOST] > 0 ||
           (diff->gated && device->failures + device->faults > 0) ||
           diff_has_nothing_in_common(diff);
}

bool diff_fails(const Diff *diff)
{
    for (guint i = 0; i < diff->devices->len; i++)
        if (diff_device_fails(diff, diff->devices->pdata[i]))
            return true;
    return diff->devices->len == 0 || diff->driver_failed;
}
