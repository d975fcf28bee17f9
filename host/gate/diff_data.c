#include <math.h>

#include "format/page.h"
#include "gate/diff_report.h"

static void add_texts(Grid *grid, const char *const *texts)
{
    for (; *texts; texts++)
        grid_add(grid, *texts, TONE_PLAIN);
}

static void add_outcome(Grid *grid, const Answer *answer)
{
    const Judgement *judgement = &answer->judgement;
    grid_add(grid, answer->cell ? status_names[answer->cell->status] : "", TONE_PLAIN);
    grid_add(grid, verdict_names[judgement->verdict], TONE_PLAIN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.middle : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.low : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.high : NAN);
}

static void add_row(Grid *grid, const DeviceDiff *device, const DiffRow *row)
{
    const Device *named = &device_diff_run(device)->device;
    const Answer *after = &row->after;
    const Cell *cell = diff_row_answer(row)->cell;
    const Device *was = row->before.cell ? &row->before.run->device : NULL;
    g_autofree char *note =
        after->cell ? judgement_note(&after->judgement, cell, after->probe) : g_strdup("");
    add_texts(grid,
              (const char *const[]){named->vendor, named->name, device->after ? named->driver : "",
                                    cell->probe, shape_names[cell->shape], cell->options,
                                    evidence_names[cell->evidence], NULL});
    add_outcome(grid, after);
    add_texts(grid, (const char *const[]){note, change_names[row->change], row->reason,
                                          was ? was->name : "", was ? was->driver : "", NULL});
    add_outcome(grid, &row->before);
    grid_add_number(grid, (double)named->slot);
}

char *diff_data(const Diff *diff, Format format)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "vendor device driver probe shape options evidence status verdict",
                     COLUMN_TEXT);
    grid_add_columns(grid, "speedup speedup_low speedup_high", COLUMN_NUMBER);
    grid_add_columns(grid, "note change reason old_device old_driver old_status old_verdict",
                     COLUMN_TEXT);
    grid_add_columns(grid, "old_speedup old_speedup_low old_speedup_high slot", COLUMN_NUMBER);
    for (guint d = 0; d < diff->devices->len; d++) {
        const DeviceDiff *device = diff->devices->pdata[d];
        for (guint i = 0; i < device->rows->len; i++)
            add_row(grid, device, &g_array_index(device->rows, DiffRow, i));
    }
    return page_of_grid(grid, format, false, "");
}
