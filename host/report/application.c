#include "report/application.h"

#include <math.h>

#include "report/device_text.h"
#include "report/tables.h"
#include "report/text.h"

static int compare_shares(gconstpointer a, gconstpointer b)
{
    const double first = (*(Row *const *)a)->probe->share,
                 second = (*(Row *const *)b)->probe->share;
    return (first < second) - (first > second);
}

GPtrArray *kernels_in(const GPtrArray *rows)
{
    GPtrArray *kernels = select_rows(rows, row_is_single_kernel, true);
    g_ptr_array_sort(kernels, compare_shares);
    return kernels;
}

double kernel_total_time(const Row *row)
{
    const Result *result = row_result(row, BASIS_MANY);
    const bool known =
        result && row->probe->launches > 0 && g_str_equal(cost_unit(result), "ns/launch");
    return known ? result->judgement.cost[ROLE_PLAIN] * (double)row->probe->launches : NAN;
}

static bool is_an_applications(const Row *row)
{
    return row->probe->launches > 0;
}

void kernels_page(Page *page, const GPtrArray *kernels)
{
    if (kernels->len == 0)
        return;
    g_autoptr(Grid) grid = compact_grid();
    grid_add_column(grid, "kernel", COLUMN_TEXT);
    grid_add_column(grid, "cost", COLUMN_FIGURE);
    grid_add_column(grid, "with one work-item", COLUMN_FIGURE);
    grid_add_columns(grid, "launches total share", COLUMN_FIGURE);
    bool captured = false;
    for (guint i = 0; i < kernels->len; i++) {
        const Row *row = kernels->pdata[i];
        g_autofree char *title = row_title(row);
        const Result *many = row_result(row, BASIS_MANY), *one = row_result(row, BASIS_ONE);
        grid_add(grid, title, TONE_PLAIN);
        grid_add_result(grid, many);
        grid_add_result(grid, one == many ? NULL : one);
        grid_add_count(grid, is_an_applications(row) ? row->probe->launches : UNKNOWN);
        grid_add(grid, time_text(kernel_total_time(row)).text, TONE_PLAIN);
        g_autofree char *share = g_strdup_printf("%.1f%%", 100 * row->probe->share);
        grid_add(grid, row->probe->share > 0 ? share : "", TONE_PLAIN);
        captured |= is_an_applications(row);
    }
    page_paragraph(page, TONE_STRONG, "What does a launch of each kernel cost?");
    page_grid(page, grid);
    if (captured)
        page_paragraph(page, TONE_FAINT,
                       "launches: how often the application launched it. total: the cost of them "
                       "all here. share: its part of the application's kernel time when captured.");
}

static void add_total(Grid *grid, const DeviceResults *device, const GPtrArray *kernels)
{
    double sum = 0;
    guint missing = 0;
    for (guint i = 0; i < kernels->len; i++) {
        const Row *row = kernels->pdata[i];
        const double time = kernel_total_time(device_row(device, row_probe(row), row->options));
        sum += isfinite(time) ? time : 0;
        missing += isfinite(time) ? 0U : 1U;
    }
    if (missing == kernels->len)
        grid_add(grid, "not timed", TONE_FAINT);
    else if (missing > 0)
        grid_add_printf(grid, TONE_MIXED, "over %s (%u not timed)", time_text(sum).text, missing);
    else
        grid_add(grid, time_text(sum).text, TONE_STRONG);
}

static void compare_under_options(Page *page, const GPtrArray *devices, const GPtrArray *kernels)
{
    g_autoptr(Grid) grid = grid_new();
    g_auto(GStrv) labels = device_labels(devices);
    grid_add_column(grid, "kernel", COLUMN_TEXT);
    grid_add_column(grid, "launches", COLUMN_NUMBER);
    for (char **label = labels; *label; label++)
        grid_add_column(grid, *label, COLUMN_FIGURE);
    grid_add(grid, "all kernels", TONE_STRONG);
    grid_add(grid, NULL, TONE_PLAIN);
    for (guint d = 0; d < devices->len; d++)
        add_total(grid, devices->pdata[d], kernels);
    for (guint i = 0; i < kernels->len; i++) {
        const Row *model = kernels->pdata[i];
        grid_add(grid, row_probe(model), TONE_PLAIN);
        grid_add_count(grid, model->probe->launches);
        for (guint d = 0; d < devices->len; d++) {
            const Row *row = device_row(devices->pdata[d], row_probe(model), model->options);
            const Result *result = row_result(row, BASIS_MANY);
            const bool ok = !result || result->cell->status == STATUS_OK;
            grid_add(grid, ok ? time_text(kernel_total_time(row)).text : result_word(result),
                     rating_tone(result_rating(result)));
        }
    }
    const char *options = first_row(kernels)->options;
    page_paragraph(page, TONE_STRONG,
                   "What would the application's kernels cost on each device%s%s?",
                   *options ? ", with " : "", options);
    page_grid(page, grid);
    page_paragraph(page, TONE_FAINT,
                   "Each time is that of one launch, times the launches. Transfers and the "
                   "host's own work are not in it.");
}

void kernels_compare(Page *page, const GPtrArray *devices, const GPtrArray *kernels)
{
    g_autoptr(GPtrArray) captured = select_rows(kernels, is_an_applications, true);
    g_autoptr(GPtrArray) sets = group_rows(captured, row_options);
    for (guint i = 0; i < sets->len; i++)
        compare_under_options(page, devices, sets->pdata[i]);
}
