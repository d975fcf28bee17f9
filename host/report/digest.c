#include "report/digest.h"

#include "report/answer.h"
#include "report/curve.h"
#include "report/label.h"
#include "report/matrix.h"
#include "report/standing.h"
#include "report/wording.h"

/* Up to these many rows are shown with their costs, and shown at all, without being asked. */
enum { ROWS_WITH_COSTS = 4, ROWS_IN_FULL = 24, COSTLIEST_SHOWN = 10, NOTES_SHOWN = 4 };

Grid *digest_counts(const char *title, const GPtrArray *names, const GPtrArray *groups)
{
    g_autofree Tally *tallies = g_new0(Tally, groups->len);
    bool used[STANDING_COUNT] = {false};
    for (guint g = 0; g < groups->len; g++) {
        const GPtrArray *rows = groups->pdata[g];
        const Evidence evidence = leading_evidence(rows);
        for (guint i = 0; i < rows->len; i++)
            tally_add(&tallies[g], rows->pdata[i], evidence);
        for (int standing = 0; standing < STANDING_COUNT; standing++)
            used[standing] |= tallies[g].counts[standing] > 0;
    }
    Grid *grid = grid_new();
    grid_add_column(grid, title, COLUMN_TEXT);
    for (int standing = 0; standing < STANDING_COUNT; standing++)
        if (used[standing])
            grid_add_column(grid, standing_names[standing], COLUMN_FIGURE);
    for (guint g = 0; g < groups->len; g++) {
        grid_add(grid, names->pdata[g], TONE_PLAIN);
        for (Standing standing = 0; standing < STANDING_NONE; standing++) {
            const guint count = tallies[g].counts[standing];
            if (count > 0)
                grid_add_printf(grid, standing_tone(standing), "%u", count);
            else if (used[standing])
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
    show(page, digest_counts("family", names, families));
}

static int compare_gains(gconstpointer a, gconstpointer b, void *evidence)
{
    const double first = entry_gain(row_best_gain(*(Row *const *)a, *(Evidence *)evidence));
    const double second = entry_gain(row_best_gain(*(Row *const *)b, *(Evidence *)evidence));
    return (first < second) - (first > second);
}

static void add_costliest(Page *page, const GPtrArray *rows)
{
    Evidence evidence = leading_evidence(rows);
    g_autoptr(GPtrArray) misses = g_ptr_array_new();
    g_autoptr(GPtrArray) disputed = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        if (standing_is_miss(row_standing(rows->pdata[i], evidence)))
            g_ptr_array_add(misses, rows->pdata[i]);
        if (row_evidence_disagrees(rows->pdata[i]))
            g_ptr_array_add(disputed, rows->pdata[i]);
    }
    g_ptr_array_sort_with_data(misses, compare_gains, &evidence);
    g_ptr_array_set_size(misses, (gint)MIN(misses->len, COSTLIEST_SHOWN));
    if (misses->len > 0)
        page_paragraph(page, TONE_PLAIN, "The costliest misses, with what doing it by hand %s:",
                       evidence == EVIDENCE_CODE ? "saves" : "gains");
    show(page, matrix_by_lane(misses));
    if (disputed->len > 0)
        page_paragraph(page, TONE_PLAIN, "Where timing and generated code disagree:");
    show(page, matrix_by_lane(disputed));
}

/* Failures are always told; a few other cells without a verdict, too. */
static void add_exceptions(Page *page, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    const Evidence evidence = leading_evidence(rows);
    for (guint i = 0, others = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (row_standing(row, EVIDENCE_TIMING) == STANDING_FAILED ||
            row_standing(row, EVIDENCE_CODE) == STANDING_FAILED ||
            (row_standing(row, evidence) == STANDING_UNCLEAR && others++ < NOTES_SHOWN))
            g_ptr_array_add(shown, rows->pdata[i]);
    }
    show(page, matrix_of_notes(shown, false));
}

static void add_option_sets(Page *page, const Sheet *sheet, bool all_rows)
{
    g_autoptr(GPtrArray) probes = group_rows(sheet->rows, row_probe);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    all_rows = all_rows || probes->len <= ROWS_IN_FULL;
    for (guint i = 0; i < probes->len; i++)
        if (all_rows || rows_differ(probes->pdata[i]))
            g_ptr_array_add(shown, ((GPtrArray *)probes->pdata[i])->pdata[0]);
    if (!all_rows)
        page_paragraph(page, TONE_PLAIN, "The options change the verdict of %u of %u probes.",
                       shown->len, probes->len);
    show(page, matrix_by_options(sheet, shown));
    if (shown->len > 0)
        page_paragraph(page, TONE_FAINT, "%s", MATRIX_FIELD_KEY);
}

static void add_circumstances(Page *page, const Sheet *sheet)
{
    const guint machines = g_hash_table_size(sheet->machines);
    if (sheet->device->type == DEVICE_TARGET)
        page_paragraph(page, TONE_PLAIN, "From generated code alone: nothing ran on a device.");
    if (machines > 1)
        page_paragraph(page, TONE_PLAIN, "The newest cells of %u machines.", machines);
    if (!sheet->newest->complete)
        page_paragraph(page, TONE_BAD, "The newest run is incomplete.");
    if (sheet->newest->gate == GATE_FAILED)
        page_paragraph(page, TONE_BAD, "The newest run failed the gate.");
    for (guint i = 0; i < sheet->faults->len; i++)
        page_paragraph(page, TONE_BAD, "%s", (const char *)sheet->faults->pdata[i]);
}

static void add_method(Page *page, const GPtrArray *rows)
{
    guint on_host = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        for (int lane = 0; lane < LANE_CODE; lane++)
            on_host += row->lanes[lane] && row->lanes[lane]->clock == CLOCK_HOST;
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

static void add_tables(Page *page, const Sheet *sheet, Depth depth)
{
    const GPtrArray *rows = sheet->rows;
    g_autoptr(GPtrArray) sets = group_rows(rows, row_options);
    const bool all_rows = depth != DIGEST_SUMMARY || rows->len <= ROWS_IN_FULL;
    if (depth == DIGEST_COSTS || (sets->len == 1 && rows->len <= ROWS_WITH_COSTS)) {
        show(page, matrix_of_costs(rows));
        show(page, matrix_of_resources(rows));
    } else if (sets->len > 1) {
        add_option_sets(page, sheet, all_rows);
    } else {
        if (rows->len > ROWS_IN_FULL)
            add_families(page, rows);
        if (all_rows)
            show(page, matrix_by_lane(rows));
        else
            add_costliest(page, rows);
    }
    if (all_rows)
        show(page, matrix_of_notes(rows, true));
    else
        add_exceptions(page, rows);
    add_method(page, rows);
    if (!all_rows)
        page_paragraph(page, TONE_FAINT,
                       "--all-rows shows every probe, and `clprobe explain PROBE` explains one.");
}

void digest_sheet(Page *page, const Sheet *sheet, Depth depth)
{
    g_autofree char *heading = label_heading(sheet);
    page_heading(page, heading);
    add_circumstances(page, sheet);
    add_tables(page, sheet, depth);
    g_autoptr(GPtrArray) answers = sheet_answers(sheet);
    for (guint i = 0; depth != DIGEST_COSTS && i < answers->len; i++)
        page_paragraph(page, TONE_STRONG, "%s", (const char *)answers->pdata[i]);
}
