#include <math.h>

#include "format/page.h"
#include "gate/view.h"

typedef struct {
    const DeviceDiff *device;
    const DiffRow *row;
} Line;

static void add_texts(Grid *grid, const char *const *texts)
{
    for (; *texts; texts++)
        grid_add(grid, *texts, TONE_PLAIN);
}

static void add_outcome(Grid *grid, const Cell *cell, const Judgement *judgement)
{
    grid_add(grid, cell ? status_names[cell->status] : "", TONE_PLAIN);
    grid_add(grid, verdict_names[judgement->verdict], TONE_PLAIN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.middle : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.low : NAN);
    grid_add_number(grid, judgement->has_speedup ? judgement->speedup.high : NAN);
}

static void add_costs(Grid *grid, const DiffRow *row)
{
    const Comparison *comparison = &row->comparison;
    const KernelChange *worst = &comparison->kernels[comparison->worst];
    const bool has_cost = !isnan(worst->before) || !isnan(worst->after);
    grid_add_number(grid, isfinite(worst->slowdown) ? worst->slowdown : NAN);
    grid_add_number(grid, worst->before);
    grid_add_number(grid, worst->after);
    add_texts(grid,
              (const char *const[]){has_cost ? cost_unit_names[worst->unit] : "",
                                    has_cost ? diff_row_kernel(row, comparison->worst) : "", NULL});
    for (Role role = 0; role < SHIPPED_ROLES; role++) {
        grid_add_number(grid, comparison->kernels[role].before);
        grid_add_number(grid, comparison->kernels[role].after);
    }
}

static void add_line(Grid *grid, const DeviceDiff *device, const DiffRow *row)
{
    const Device *named = &device_diff_run(device)->device;
    const Comparison *comparison = &row->comparison;
    const RunCell *before = &row->before, *after = &row->after;
    const Cell *cell = diff_row_side(row)->cell;
    const Device *was = before->cell ? &before->run->device : NULL;
    /* Where the result changed, the cell's own note would blame the probe. */
    g_autofree char *note = after->cell && comparison->result != RESULT_CHANGED
                                ? judgement_note(&comparison->judgement, cell, after->probe)
                                : g_strdup("");
    add_texts(grid,
              (const char *const[]){named->vendor, named->name, device->after ? named->driver : "",
                                    cell->probe, shape_names[cell->shape], cell->options,
                                    evidence_names[cell->evidence], NULL});
    add_outcome(grid, after->cell, &comparison->judgement);
    add_texts(grid,
              (const char *const[]){note, change_names[comparison->change], comparison->reason,
                                    was ? was->name : "", was ? was->driver : "", NULL});
    add_outcome(grid, before->cell, &comparison->old_judgement);
    grid_add_number(grid, (double)named->slot);
    add_costs(grid, row);
    add_texts(grid,
              (const char *const[]){result_names[comparison->result], was ? before->run->id : "",
                                    after->cell ? after->run->id : "",
                                    diff_row_fails(row) ? "yes" : "no", NULL});
}

static int line_order(gconstpointer a, gconstpointer b)
{
    return diff_row_order(((const Line *)a)->row, ((const Line *)b)->row);
}

char *diff_data(const Diff *diff, Format format)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "vendor device driver probe shape options evidence status verdict",
                     COLUMN_TEXT);
    grid_add_columns(grid, "speedup speedup_low speedup_high", COLUMN_NUMBER);
    grid_add_columns(grid, "note change reason old_device old_driver old_status old_verdict",
                     COLUMN_TEXT);
    grid_add_columns(grid,
                     "old_speedup old_speedup_low old_speedup_high slot slowdown old_cost cost",
                     COLUMN_NUMBER);
    grid_add_columns(grid, "cost_unit kernel", COLUMN_TEXT);
    grid_add_columns(grid, "old_plain_cost plain_cost old_hand_cost hand_cost", COLUMN_NUMBER);
    grid_add_columns(grid, "result old_run run fails", COLUMN_TEXT);

    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (guint d = 0; d < diff->devices->len; d++) {
        const DeviceDiff *device = diff->devices->pdata[d];
        for (guint i = 0; i < device->rows->len; i++)
            g_array_append_vals(lines, &(Line){device, &g_array_index(device->rows, DiffRow, i)},
                                1);
    }
    g_array_sort(lines, line_order);
    for (guint i = 0; i < lines->len; i++)
        add_line(grid, g_array_index(lines, Line, i).device, g_array_index(lines, Line, i).row);
    return page_of_grid(grid, format, false, "");
}
