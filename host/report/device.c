#include "report/device.h"

#include "base/text.h"
#include "report/application.h"
#include "report/curve.h"
#include "report/device_text.h"
#include "report/headline.h"
#include "report/tables.h"
#include "report/text.h"

/* Up to these many rows are shown with their costs, and shown at all, without being asked. */
enum { ROWS_WITH_COSTS = 4, ROWS_IN_FULL = 24, UNCLEAR_SHOWN = 4 };

void device_heading_page(Page *page, const DeviceResults *device)
{
    g_autofree char *heading = device_heading(device);
    g_autoptr(GPtrArray) warnings = device_warnings(device);
    page_heading(page, heading);
    for (guint i = 0; i < warnings->len; i++)
        page_paragraph(page, TONE_BAD, "%s", (const char *)warnings->pdata[i]);
}

static void add_costs(Page *page, Row *row)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, row);
    table_of_costs(page, row);
    table_of_resources(page, alone);
}

static void add_answer(Page *page, Row *row)
{
    g_autofree char *title = row_title(row), *answer = row_answer(row);
    page_paragraph(page, TONE_PLAIN, "%s: %s", title, row_question(row));
    page_paragraph(page, TONE_STRONG, "%s", answer);
    add_costs(page, row);
}

static void add_families(Page *page, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) families = group_rows(rows, row_family);
    g_autoptr(Grid) grid = compact_grid();
    grid_add_column(grid, "probes by family", COLUMN_TEXT);
    for (Rating rating = 0; rating < RATING_NONE; rating++)
        grid_add_column(grid, rating_names[rating], COLUMN_NUMBER);
    for (guint g = 0; g < families->len; g++) {
        const Tally tally = tally_rows(families->pdata[g], BASIS_MANY);
        grid_add(grid, row_family(first_row(families->pdata[g])), TONE_PLAIN);
        for (Rating rating = 0; rating < RATING_NONE; rating++)
            grid_add_count(grid, tally.counts[rating] ? (gint64)tally.counts[rating] : UNKNOWN);
    }
    page_grid(page, grid);
}

static bool is_missed(const Row *row)
{
    return rating_has_gain(result_rating(row_result(row, BASIS_MANY)));
}

static void add_missed_builtins(Page *page, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) builtins = select_rows(rows, row_is_builtin, true);
    g_autoptr(GPtrArray) missed = select_rows(builtins, is_missed, true);
    g_autoptr(GString) names = g_string_new(NULL);
    const bool most = 2 * missed->len > builtins->len;
    for (guint i = 0; i < builtins->len; i++) {
        const Row *row = builtins->pdata[i];
        if (most ? result_rating(row_result(row, BASIS_MANY)) == RATING_YES : is_missed(row))
            append_item(names, ", ", "%s", row_builtin_name(row));
    }
    if (names->len > 0)
        page_paragraph(page, TONE_PLAIN, "%s: %s.",
                       most ? "Built-ins that it hoists whole"
                            : "Built-ins that stay in the loop, whole or in part",
                       names->str);
}

static bool has_failure(const Row *row)
{
    for (int i = 0; i < ROW_LENGTH; i++)
        if (row->results[i] && (cell_failed(row->results[i]->cell) || row->results[i]->disputed))
            return true;
    return false;
}

static bool code_disagrees(const Row *row)
{
    return row_dissent(row, BASIS_CODE) && !has_failure(row);
}

/* Of many rows: the failures, and a few of the unclear ones. */
static GPtrArray *exceptions_in(const GPtrArray *rows)
{
    GPtrArray *shown = g_ptr_array_new();
    for (guint i = 0, unclear = 0; i < rows->len; i++)
        if (has_failure(rows->pdata[i]) ||
            (result_rating(row_result(rows->pdata[i], BASIS_MANY)) == RATING_UNCLEAR &&
             unclear++ < UNCLEAR_SHOWN))
            g_ptr_array_add(shown, rows->pdata[i]);
    return shown;
}

static void add_option_sets(Page *page, const DeviceResults *device, const GPtrArray *rows,
                            bool all_rows)
{
    g_autoptr(GPtrArray) probes = group_rows(rows, row_probe);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    all_rows = all_rows || probes->len <= ROWS_IN_FULL;
    for (guint i = 0; i < probes->len; i++)
        if (all_rows || rows_differ(probes->pdata[i]))
            g_ptr_array_add(shown, ((GPtrArray *)probes->pdata[i])->pdata[0]);
    if (!all_rows)
        page_paragraph(page, TONE_PLAIN, "The options change the verdict of %u of %u probes.",
                       shown->len, probes->len);
    table_by_options(page, device, shown);
}

static void add_overview(Page *page, const DeviceResults *device, const GPtrArray *rows,
                         bool all_rows)
{
    g_autoptr(GPtrArray) summaries = device_summaries(device);
    for (guint i = 0; i < summaries->len; i++)
        page_paragraph(page, TONE_STRONG, "%s", (const char *)summaries->pdata[i]);
    g_autoptr(GPtrArray) sets = group_rows(rows, row_options);
    if (sets->len > 1) {
        page_paragraph(page, TONE_PLAIN, "%s", rows_question(rows));
        add_option_sets(page, device, rows, all_rows);
        return;
    }
    if (rows->len > ROWS_IN_FULL) {
        add_missed_builtins(page, rows);
        add_families(page, rows);
    }
    g_autoptr(GPtrArray) disputed = select_rows(rows, code_disagrees, true);
    if (all_rows)
        page_paragraph(page, TONE_PLAIN, "%s", rows_question(rows));
    else if (disputed->len > 0)
        page_paragraph(page, TONE_PLAIN, "Where timing and generated code disagree:");
    table_by_shape(page, all_rows ? rows : disputed);
}

static void add_method(Page *page, const DeviceResults *device)
{
    guint on_host = 0;
    for (guint r = 0; r < device->rows->len; r++) {
        const Row *row = device->rows->pdata[r];
        for (int i = 0; i < ROW_CODE; i++)
            on_host += row->results[i] && row->results[i]->cell->clock == CLOCK_HOST;
    }
    if (on_host > 0)
        page_paragraph(page, TONE_FAINT,
                       "Timed on the host clock, and not the device's: %u result%s.", on_host,
                       plural(on_host));
    const guint machines = g_hash_table_size(device->machines);
    if (machines > 1)
        page_paragraph(page, TONE_PLAIN, "These are the newest results of %u machines.", machines);
    g_autoptr(GPtrArray) curves = curves_of(device->rows);
    for (guint i = 0; i < curves->len; i++) {
        g_autofree char *growth = curve_growth(curves->pdata[i]);
        if (growth)
            page_paragraph(page, TONE_PLAIN, "%s", growth);
    }
}

void device_page(Page *page, DeviceResults *device, DeviceView view)
{
    device_heading_page(page, device);
    g_autoptr(GPtrArray) kernels = kernels_in(device->rows);
    g_autoptr(GPtrArray) rows = select_rows(device->rows, row_is_single_kernel, false);
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, device);
    if (view.headline && rows->len > 1)
        headline_page(page, alone);
    kernels_page(page, kernels);
    table_of_resources(page, kernels);

    const bool all_rows = view.all_rows || rows->len <= ROWS_IN_FULL;
    g_autoptr(GPtrArray) sets = group_rows(rows, row_options);
    if (rows->len <= ROWS_WITH_COSTS && sets->len <= 1)
        for (guint i = 0; i < rows->len; i++)
            add_answer(page, rows->pdata[i]);
    else
        add_overview(page, device, rows, all_rows);

    g_autoptr(GPtrArray) exceptions = exceptions_in(device->rows);
    const unsigned noted = all_rows ? ~0U : 1U << RATING_UNCLEAR | 1U << RATING_FAILED;
    const bool named = all_rows && view.failures_told;
    table_of_notes(page, all_rows ? device->rows : exceptions,
                   named ? noted & ~(1U << RATING_FAILED) : noted,
                   view.all_rows || device->rows->len <= ROWS_WITH_COSTS);
    add_method(page, device);
    if (!all_rows)
        page_paragraph(page, TONE_FAINT,
                       "--all-rows shows every probe, and `clprobe explain PROBE` explains one.");
}

void device_evidence(Page *page, const DeviceResults *device)
{
    device_heading_page(page, device);
    for (guint i = 0; i < device->rows->len; i++) {
        g_autofree char *title = row_title(device->rows->pdata[i]);
        if (device->rows->len > 1)
            page_paragraph(page, TONE_PLAIN, "%s:", title);
        add_costs(page, device->rows->pdata[i]);
    }
    table_of_notes(page, device->rows, ~0U, true);
    add_method(page, device);
}
