#include "report/comparison.h"

#include "report/device.h"
#include "report/rating.h"
#include "report/summary.h"
#include "report/tables.h"
#include "report/text.h"

enum { ROWS_SHOWN = 10 };

bool comparison_differs(const Index *index, const Row *row)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_sized_new(index->devices->len);
    for (guint i = 0; i < index->devices->len; i++)
        g_ptr_array_add(rows, device_row(index->devices->pdata[i], row_probe(row), row->options));
    return rows_differ(rows);
}

void comparison_key(Page *page)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "word meaning", COLUMN_TEXT);
    for (Rating rating = 0; rating < RATING_NONE; rating++) {
        grid_add(grid, rating_names[rating], TONE_PLAIN);
        grid_add(grid, rating_meaning(rating), TONE_PLAIN);
    }
    page_heading(page, "Key");
    page_grid(page, grid);
    page_paragraph(page, TONE_FAINT, "%s", TABLE_FIELD_KEY);
}

static void add_answers(Page *page, const Index *index)
{
    g_autoptr(Grid) grid = grid_new();
    g_auto(GStrv) labels = device_labels(index->devices);
    grid_add_columns(grid, "driver answer", COLUMN_TEXT);
    for (guint s = 0; s < index->devices->len; s++) {
        const DeviceResults *device = index->devices->pdata[s];
        const char *caveat = device->newest->complete ? "" : " The newest run is incomplete.";
        g_autoptr(GPtrArray) answers = device_summaries(device);
        for (guint i = 0; i < answers->len; i++) {
            const char *answer = answers->pdata[i];
            /* A terminal has no room for a long label beside a sentence. */
            if (page->format == FORMAT_TABLE) {
                page_paragraph(page, TONE_PLAIN, "%s: %s%s", labels[s], answer, caveat);
            } else {
                grid_add(grid, i ? "" : labels[s], TONE_STRONG);
                grid_add_printf(grid, TONE_PLAIN, "%s%s", answer, caveat);
            }
        }
    }
    page_grid(page, grid);
}

static void add_counts(Page *page, const Index *index)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) labels = device_labels(index->devices);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < index->devices->len; i++) {
        const DeviceResults *device = index->devices->pdata[i];
        const bool read = leading_evidence(device->rows) == EVIDENCE_CODE;
        g_ptr_array_add(names, g_strconcat(labels[i], read ? " (code)" : "", NULL));
        g_ptr_array_add(groups, device->rows);
    }
    g_autoptr(Grid) grid = table_of_counts("probes", names, groups);
    page_grid(page, grid);
}

static void add_matrix(Page *page, const Index *index, const GPtrArray *rows, const char *title)
{
    g_autoptr(Grid) grid = table_by_device(index->devices, rows);
    page_heading(page, title);
    page_grid(page, grid);
}

/* The most that doing it by hand gains on any driver that was timed. */
static double largest_gain(const Index *index, const Row *row)
{
    double largest = 0;
    for (guint i = 0; i < index->devices->len; i++) {
        const Row *own = device_row(index->devices->pdata[i], row_probe(row), row->options);
        const Result *best = own ? row_best_gain(own, EVIDENCE_TIMING) : NULL;
        largest = MAX(largest, best ? result_gain(best) : 0);
    }
    return largest;
}

static int compare_gains(gconstpointer a, gconstpointer b, void *index)
{
    const double first = largest_gain(index, *(Row *const *)a);
    const double second = largest_gain(index, *(Row *const *)b);
    return (first < second) - (first > second);
}

static void add_differences(Page *page, const Index *index)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < index->rows->len; i++)
        if (comparison_differs(index, index->rows->pdata[i]))
            g_ptr_array_add(rows, index->rows->pdata[i]);
    g_autofree char *title =
        g_strdup_printf("The drivers differ in %u of %u probes%s", rows->len, index->rows->len,
                        rows->len > ROWS_SHOWN ? "; the costliest" : "");
    Index context = *index;
    g_ptr_array_sort_with_data(rows, compare_gains, &context);
    g_ptr_array_set_size(rows, (gint)MIN(rows->len, ROWS_SHOWN));
    add_matrix(page, index, rows, title);
    page_paragraph(page, TONE_FAINT, "%s --all-rows shows every probe, and --probe chooses some.",
                   TABLE_FIELD_KEY);
}

void comparison_page(Page *page, const Index *index, bool all_rows)
{
    add_answers(page, index);
    if (index->rows->len > ROWS_SHOWN)
        add_counts(page, index);
    if (!all_rows && index->rows->len > ROWS_SHOWN) {
        add_differences(page, index);
        return;
    }
    g_autoptr(GPtrArray) families = group_rows(index->rows, row_family);
    for (guint i = 0; i < families->len; i++)
        add_matrix(page, index, families->pdata[i], row_family(first_row(families->pdata[i])));
    if (page->format == FORMAT_TABLE)
        page_paragraph(page, TONE_FAINT, "%s", TABLE_FIELD_KEY);
    else
        comparison_key(page);
}
