#include "report/device.h"

#include "report/curve.h"
#include "report/rating.h"
#include "report/summary.h"
#include "report/tables.h"
#include "report/text.h"

/* Up to these many rows are shown with their costs, and shown at all, without being asked. */
enum { ROWS_WITH_COSTS = 4, ROWS_IN_FULL = 24, COSTLIEST_SHOWN = 10, NOTES_SHOWN = 4 };

Grid *table_of_counts(const char *title, const GPtrArray *names, const GPtrArray *groups)
{
    g_autofree Tally *tallies = g_new0(Tally, groups->len);
    bool used[RATING_COUNT] = {false};
    for (guint g = 0; g < groups->len; g++) {
        const GPtrArray *rows = groups->pdata[g];
        const Evidence evidence = leading_evidence(rows);
        for (guint i = 0; i < rows->len; i++)
            tally_add(&tallies[g], rows->pdata[i], evidence);
        for (int rating = 0; rating < RATING_COUNT; rating++)
            used[rating] |= tallies[g].counts[rating] > 0;
    }
    Grid *grid = grid_new();
    grid_add_column(grid, title, COLUMN_TEXT);
    for (int rating = 0; rating < RATING_COUNT; rating++)
        if (used[rating])
            grid_add_column(grid, rating_names[rating], COLUMN_FIGURE);
    for (guint g = 0; g < groups->len; g++) {
        grid_add(grid, names->pdata[g], TONE_PLAIN);
        for (Rating rating = 0; rating < RATING_NONE; rating++) {
            const guint count = tallies[g].counts[rating];
            if (count > 0)
                grid_add_printf(grid, rating_tone(rating), "%u", count);
            else if (used[rating])
                grid_add(grid, ".", TONE_FAINT);
        }
    }
    return grid;
}

static void show(Page *page, Grid *grid)
{
    page_grid(page, grid);
    grid_free(grid);
}

static void add_families(Page *page, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) families = group_rows(rows, row_family);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < families->len; i++)
        g_ptr_array_add(names, g_strdup(row_family(first_row(families->pdata[i]))));
    show(page, table_of_counts("family", names, families));
}

static int compare_gains(gconstpointer a, gconstpointer b, void *evidence)
{
    const double first = result_gain(row_best_gain(*(Row *const *)a, *(Evidence *)evidence));
    const double second = result_gain(row_best_gain(*(Row *const *)b, *(Evidence *)evidence));
    return (first < second) - (first > second);
}

static void add_costliest(Page *page, const GPtrArray *rows)
{
    Evidence evidence = leading_evidence(rows);
    g_autoptr(GPtrArray) misses = g_ptr_array_new();
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        if (rating_is_miss(row_rating(rows->pdata[i], evidence)))
            g_ptr_array_add(misses, rows->pdata[i]);
        if (row_evidence_disagrees(rows->pdata[i]))
            g_ptr_array_add(disputed, rows->pdata[i]);
    }
    g_ptr_array_sort_with_data(misses, compare_gains, &evidence);
    g_ptr_array_set_size(misses, (gint)MIN(misses->len, COSTLIEST_SHOWN));
    if (misses->len > 0)
        page_paragraph(page, TONE_PLAIN, "The costliest misses, with what doing it by hand %s:",
                       evidence == EVIDENCE_CODE ? "saves" : "gains");
    show(page, table_by_shape(misses));
    if (disputed->len > 0)
        page_paragraph(page, TONE_PLAIN, "Where timing and generated code disagree:");
    show(page, table_by_shape(disputed));
}

/* Failures are always told; a few other cells without a verdict, too. */
static void add_exceptions(Page *page, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    const Evidence evidence = leading_evidence(rows);
    for (guint i = 0, others = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (row_rating(row, EVIDENCE_TIMING) == RATING_FAILED ||
            row_rating(row, EVIDENCE_CODE) == RATING_FAILED ||
            (row_rating(row, evidence) == RATING_UNCLEAR && others++ < NOTES_SHOWN))
            g_ptr_array_add(shown, rows->pdata[i]);
    }
    show(page, table_of_notes(shown, false));
}

static void add_option_sets(Page *page, const DeviceResults *device, bool all_rows)
{
    g_autoptr(GPtrArray) probes = group_rows(device->rows, row_probe);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    all_rows = all_rows || probes->len <= ROWS_IN_FULL;
    for (guint i = 0; i < probes->len; i++)
        if (all_rows || rows_differ(probes->pdata[i]))
            g_ptr_array_add(shown, ((GPtrArray *)probes->pdata[i])->pdata[0]);
    if (!all_rows)
        page_paragraph(page, TONE_PLAIN, "The options change the verdict of %u of %u probes.",
                       shown->len, probes->len);
    show(page, table_by_options(device, shown));
    if (shown->len > 0)
        page_paragraph(page, TONE_FAINT, "%s", TABLE_FIELD_KEY);
}

static void add_circumstances(Page *page, const DeviceResults *device)
{
    const guint machines = g_hash_table_size(device->machines);
    if (device->newest->device.type == DEVICE_TARGET)
        page_paragraph(page, TONE_PLAIN, "From generated code alone: nothing ran on a device.");
    if (machines > 1)
        page_paragraph(page, TONE_PLAIN, "The newest cells of %u machines.", machines);
    if (!device->newest->complete)
        page_paragraph(page, TONE_BAD, "The newest run is incomplete.");
    if (device->newest->gate == GATE_FAILED)
        page_paragraph(page, TONE_BAD, "The newest run failed the gate.");
    for (guint i = 0; i < device->newest->faults->len; i++)
        page_paragraph(page, TONE_BAD, "%s", (const char *)device->newest->faults->pdata[i]);
}

static void add_method(Page *page, const GPtrArray *rows)
{
    guint on_host = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        for (int place = 0; place < ROW_CODE; place++)
            on_host += row->results[place] && row->results[place]->cell->clock == CLOCK_HOST;
    }
    if (on_host > 0)
        page_paragraph(page, TONE_FAINT, "Timed on the host clock: %u cell%s.", on_host,
                       plural(on_host));
    g_autoptr(GPtrArray) curves = curves_of(rows);
    for (guint i = 0; i < curves->len; i++) {
        g_autofree char *growth = curve_growth(curves->pdata[i]);
        if (growth)
            page_paragraph(page, TONE_PLAIN, "%s", growth);
    }
}

static void add_tables(Page *page, const DeviceResults *device, Depth depth)
{
    const GPtrArray *rows = device->rows;
    g_autoptr(GPtrArray) sets = group_rows(rows, row_options);
    const bool all_rows = depth != DEPTH_SUMMARY || rows->len <= ROWS_IN_FULL;
    if (depth == DEPTH_COSTS || (sets->len == 1 && rows->len <= ROWS_WITH_COSTS)) {
        show(page, table_of_costs(rows));
        show(page, table_of_resources(rows));
    } else if (sets->len > 1) {
        add_option_sets(page, device, all_rows);
    } else {
        if (rows->len > ROWS_IN_FULL)
            add_families(page, rows);
        if (all_rows)
            show(page, table_by_shape(rows));
        else
            add_costliest(page, rows);
    }
    if (all_rows)
        show(page, table_of_notes(rows, true));
    else
        add_exceptions(page, rows);
    add_method(page, rows);
    if (!all_rows)
        page_paragraph(page, TONE_FAINT,
                       "--all-rows shows every probe, and `clprobe explain PROBE` explains one.");
}

void device_page(Page *page, const DeviceResults *device, Depth depth)
{
    g_autofree char *heading = device_heading(device);
    page_heading(page, heading);
    add_circumstances(page, device);
    add_tables(page, device, depth);
    g_autoptr(GPtrArray) answers = device_summaries(device);
    for (guint i = 0; depth != DEPTH_COSTS && i < answers->len; i++)
        page_paragraph(page, TONE_STRONG, "%s", (const char *)answers->pdata[i]);
}
