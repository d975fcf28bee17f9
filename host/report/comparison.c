#include "report/comparison.h"

#include "report/answer.h"
#include "report/digest.h"
#include "report/matrix.h"
#include "report/standing.h"
#include "report/wording.h"

enum { ROWS_SHOWN = 10 };

bool comparison_differs(const Survey *survey, const Row *row)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_sized_new(survey->sheets->len);
    for (guint i = 0; i < survey->sheets->len; i++)
        g_ptr_array_add(rows, sheet_find(survey->sheets->pdata[i], row_probe(row), row->options));
    return rows_differ(rows);
}

void comparison_key(Page *page)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "word meaning", COLUMN_TEXT);
    for (Standing standing = 0; standing < STANDING_NONE; standing++) {
        grid_add(grid, standing_names[standing], TONE_PLAIN);
        grid_add(grid, standing_meaning(standing), TONE_PLAIN);
    }
    page_heading(page, "Key");
    page_grid(page, grid);
    page_paragraph(page, TONE_FAINT, "%s", MATRIX_FIELD_KEY);
}

static void add_answers(Page *page, const Survey *survey)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "driver answer", COLUMN_TEXT);
    for (guint s = 0; s < survey->sheets->len; s++) {
        const Sheet *sheet = survey->sheets->pdata[s];
        const char *caveat = sheet->newest->complete ? "" : " The newest run is incomplete.";
        g_autoptr(GPtrArray) answers = sheet_answers(sheet);
        for (guint i = 0; i < answers->len; i++) {
            const char *answer = answers->pdata[i];
            /* A terminal has no room for a long label beside a sentence. */
            if (page->format == FORMAT_TABLE) {
                page_paragraph(page, TONE_PLAIN, "%s: %s%s", sheet->label, answer, caveat);
            } else {
                grid_add(grid, i ? "" : sheet->label, TONE_STRONG);
                grid_add_printf(grid, TONE_PLAIN, "%s%s", answer, caveat);
            }
        }
    }
    page_grid(page, grid);
}

static void add_counts(Page *page, const Survey *survey)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < survey->sheets->len; i++) {
        const Sheet *sheet = survey->sheets->pdata[i];
        const bool read = leading_evidence(sheet->rows) == EVIDENCE_CODE;
        g_ptr_array_add(names, g_strconcat(sheet->label, read ? " (code)" : "", NULL));
        g_ptr_array_add(groups, sheet->rows);
    }
    g_autoptr(Grid) grid = digest_counts("probes", names, groups);
    page_grid(page, grid);
}

static void add_matrix(Page *page, const Survey *survey, const GPtrArray *rows, const char *title)
{
    g_autoptr(Grid) grid = matrix_by_sheet(survey->sheets, rows);
    page_heading(page, title);
    page_grid(page, grid);
}

/* The most that doing it by hand gains on any driver that was timed. */
static double largest_gain(const Survey *survey, const Row *row)
{
    double largest = 0;
    for (guint i = 0; i < survey->sheets->len; i++) {
        const Row *own = sheet_find(survey->sheets->pdata[i], row_probe(row), row->options);
        const Entry *best = own ? row_best_gain(own, EVIDENCE_TIMING) : NULL;
        largest = MAX(largest, best ? entry_gain(best) : 0);
    }
    return largest;
}

static int compare_gains(gconstpointer a, gconstpointer b, void *survey)
{
    const double first = largest_gain(survey, *(Row *const *)a);
    const double second = largest_gain(survey, *(Row *const *)b);
    return (first < second) - (first > second);
}

static void add_differences(Page *page, const Survey *survey)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < survey->rows->len; i++)
        if (comparison_differs(survey, survey->rows->pdata[i]))
            g_ptr_array_add(rows, survey->rows->pdata[i]);
    g_autofree char *title =
        g_strdup_printf("The drivers differ in %u of %u probes%s", rows->len, survey->rows->len,
                        rows->len > ROWS_SHOWN ? "; the costliest" : "");
    Survey context = *survey;
    g_ptr_array_sort_with_data(rows, compare_gains, &context);
    g_ptr_array_set_size(rows, (gint)MIN(rows->len, ROWS_SHOWN));
    add_matrix(page, survey, rows, title);
    page_paragraph(page, TONE_FAINT, "%s --all-rows shows every probe, and --probe chooses some.",
                   MATRIX_FIELD_KEY);
}

void comparison_page(Page *page, const Survey *survey, bool all_rows)
{
    add_answers(page, survey);
    if (survey->rows->len > ROWS_SHOWN)
        add_counts(page, survey);
    if (!all_rows && survey->rows->len > ROWS_SHOWN) {
        add_differences(page, survey);
        return;
    }
    g_autoptr(GPtrArray) families = group_rows(survey->rows, row_family);
    for (guint i = 0; i < families->len; i++)
        add_matrix(page, survey, families->pdata[i], row_family(first_row(families->pdata[i])));
    if (page->format == FORMAT_TABLE)
        page_paragraph(page, TONE_FAINT, "%s", MATRIX_FIELD_KEY);
    else
        comparison_key(page);
}
