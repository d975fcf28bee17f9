#include "report/comparison.h"

#include <string.h>

#include "report/application.h"
#include "report/device_text.h"
#include "report/headline.h"
#include "report/tables.h"
#include "report/text.h"

enum { ROWS_SHOWN = 10 };

static void add_counts(Page *page, const Index *index)
{
    static const struct {
        const char *title;
        RowTest *test;
        bool wanted;
    } groups[] = {{"cases hoisted", row_is_hoisting_case, true},
                  {"built-ins hoisted", row_is_builtin, true},
                  {"other optimisations made", row_is_hoisting, false}};
    static const Rating counted[] = {RATING_UNCLEAR, RATING_FAILED};
    g_autoptr(Grid) grid = compact_grid();
    grid_add_column(grid, "driver", COLUMN_TEXT);
    for (size_t g = 0; g < G_N_ELEMENTS(groups); g++)
        grid_add_column(grid, groups[g].title, COLUMN_FIGURE);
    grid_add_columns(grid, "unclear failed", COLUMN_NUMBER);
    g_auto(GStrv) labels = device_labels(index->devices);
    for (guint d = 0; d < index->devices->len; d++) {
        const GPtrArray *all = ((const DeviceResults *)index->devices->pdata[d])->rows;
        grid_add_printf(grid, TONE_PLAIN, "%s%s", labels[d],
                        rows_are_untimed(all)            ? " (code)"
                        : rows_are_of_one_work_item(all) ? " (one work-item)"
                                                         : "");
        for (size_t g = 0; g < G_N_ELEMENTS(groups); g++) {
            g_autoptr(GPtrArray) rows = select_rows(all, groups[g].test, groups[g].wanted);
            const Tally tally = tally_rows(rows, BASIS_MANY);
            grid_add_share(grid, tally.made, tally.judged);
        }
        const Tally tally = tally_rows(all, BASIS_MANY);
        for (size_t i = 0; i < G_N_ELEMENTS(counted); i++)
            grid_add_count(grid,
                           tally.counts[counted[i]] ? (gint64)tally.counts[counted[i]] : UNKNOWN);
    }
    page_paragraph(page, TONE_STRONG, "How much does each compiler do in full, of what it may do?");
    page_grid(page, grid);
}

/* Each device's row of the same probe and options, or NULL. */
static GPtrArray *across(const GPtrArray *devices, const Row *row)
{
    GPtrArray *rows = g_ptr_array_sized_new(devices->len);
    for (guint i = 0; i < devices->len; i++)
        g_ptr_array_add(rows, device_row(devices->pdata[i], row_probe(row), row->options));
    return rows;
}

static int compare_best(gconstpointer a, gconstpointer b, void *devices)
{
    g_autoptr(GPtrArray) first = across(devices, *(Row *const *)a),
                         second = across(devices, *(Row *const *)b);
    return compare_gains(tally_rows(first, BASIS_MANY).best, tally_rows(second, BASIS_MANY).best);
}

static void add_differences(Page *page, const Index *index)
{
    g_autoptr(GPtrArray) devices = headline_devices(index->devices, TERMINAL_DEVICES);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    guint shared = 0;
    for (guint i = 0; i < index->rows->len; i++) {
        g_autoptr(GPtrArray) own = across(devices, index->rows->pdata[i]);
        shared += tally_rows(own, BASIS_MANY).total > 1;
        if (rows_differ(own))
            g_ptr_array_add(rows, index->rows->pdata[i]);
    }
    page_paragraph(
        page, TONE_STRONG, "These %u drivers differ in %u of the %u probes that two or more ran%s.",
        devices->len, rows->len, shared, rows->len > ROWS_SHOWN ? ". The costliest are below" : "");
    g_ptr_array_sort_with_data(rows, compare_best, devices);
    g_ptr_array_set_size(rows, (gint)MIN(rows->len, ROWS_SHOWN));
    table_by_device(page, devices, rows);
    page_paragraph(page, TONE_FAINT,
                   "--all-rows shows every probe on every driver, and --probe chooses some.");
}

static int compare_builtins(gconstpointer a, gconstpointer b)
{
    return strcmp(row_builtin_name(*(Row *const *)a), row_builtin_name(*(Row *const *)b));
}

static void add_families(Page *page, const Index *index, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) families = group_rows(rows, row_family);
    for (guint i = 0; i < families->len; i++) {
        GPtrArray *family = families->pdata[i];
        const Row *first = first_row(family);
        if (row_is_builtin(first))
            g_ptr_array_sort(family, compare_builtins);
        page_heading(page, row_family(first));
        page_paragraph(page, TONE_PLAIN, "%s", rows_question(family));
        table_by_device(page, index->devices, family);
    }
}

void comparison_page(Page *page, const Index *index, bool all_rows)
{
    g_autoptr(GPtrArray) kernels = kernels_in(index->rows);
    g_autoptr(GPtrArray) rows = select_rows(index->rows, row_is_single_kernel, false);
    g_autofree char *heading =
        index->devices->len == 1 ? device_heading(index->devices->pdata[0]) : NULL;
    if (heading)
        page_heading(page, heading);
    if (rows->len > 1)
        headline_page(page, index->devices);
    kernels_compare(page, index->devices, kernels);
    if (kernels->len > 0)
        page_paragraph(page, TONE_STRONG, "What does a launch of each kernel cost?");
    table_by_device(page, index->devices, kernels);

    g_auto(GStrv) labels = device_labels(index->devices);
    for (guint i = 0; i < index->devices->len; i++) {
        g_autoptr(GPtrArray) warnings = device_warnings(index->devices->pdata[i]);
        for (guint w = 0; w < warnings->len; w++)
            page_paragraph(page, TONE_BAD, "%s: %s", labels[i], (const char *)warnings->pdata[w]);
    }
    if (rows->len > ROWS_SHOWN)
        add_counts(page, index);
    if (all_rows || rows->len <= ROWS_SHOWN)
        add_families(page, index, rows);
    else
        add_differences(page, index);
}
