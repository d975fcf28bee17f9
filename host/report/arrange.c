#include "report/arrange.h"

#include <string.h>

#include "report/fleet.h"
#include "report/label.h"

static const Entry *newest_entry(const Row *row)
{
    const Entry *newest = NULL;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const Entry *entry = row->lanes[lane];
        if (entry && (!newest || strcmp(entry->origin->age, newest->origin->age) > 0))
            newest = entry;
    }
    return newest;
}

static bool is_newer(const Row *row, const Row *other)
{
    return strcmp(newest_entry(row)->origin->age, newest_entry(other)->origin->age) > 0;
}

/* After a probe is edited, what it gave before in another shape is about a different kernel. */
static void drop_earlier_versions(Row *row)
{
    row->question = newest_entry(row)->question;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (row->lanes[lane] && row->lanes[lane]->question != row->question)
            g_clear_pointer(&row->lanes[lane], entry_free);
}

/* `places` gives each probe and set of options its position, from 1, in survey->rows. */
static void offer_row(Survey *survey, GHashTable *places, Row *row)
{
    g_autofree char *key = g_strconcat(row->question->name, "\n", row->options, NULL);
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    if (place == 0) {
        g_ptr_array_add(survey->rows, row);
        g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(survey->rows->len));
    } else if (is_newer(row, survey->rows->pdata[place - 1])) {
        survey->rows->pdata[place - 1] = row;
    }
}

static void note_other_versions(const Survey *survey, const Row *newest)
{
    for (guint i = 0; i < survey->sheets->len; i++) {
        Row *row = sheet_find(survey->sheets->pdata[i], newest->question->name, newest->options);
        for (int lane = 0; row && row->question != newest->question && lane < LANE_COUNT; lane++)
            if (row->lanes[lane])
                entry_add_note(row->lanes[lane],
                               "made with another version of the probe than the newest run",
                               survey->texts);
    }
}

/* Numbers count by their value: 9 comes before 10, and driver 3.1 before 22.3. */
static int compare_naturally(const char *a, const char *b)
{
    if (g_str_equal(a, b))
        return 0;
    g_autofree char *first = g_utf8_collate_key_for_filename(a, -1);
    g_autofree char *second = g_utf8_collate_key_for_filename(b, -1);
    const int order = strcmp(first, second);
    return order ? order : strcmp(a, b);
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
    const Row *first = *(Row *const *)a, *second = *(Row *const *)b;
    int order = second->question->hoisting - first->question->hoisting;
    if (!order)
        order = compare_naturally(first->question->name, second->question->name);
    return order ? order : strcmp(first->options, second->options);
}

static int compare_sheets(gconstpointer a, gconstpointer b)
{
    const Sheet *first = *(Sheet *const *)a, *second = *(Sheet *const *)b;
    const char *const pairs[][2] = {{first->device->vendor, second->device->vendor},
                                    {first->lineage, second->lineage},
                                    {first->device->driver, second->device->driver},
                                    {first->environment, second->environment},
                                    {first->newest->age, second->newest->age}};
    int order = 0;
    for (size_t i = 0; !order && i < G_N_ELEMENTS(pairs); i++)
        order = compare_naturally(pairs[i][0], pairs[i][1]);
    return order;
}

static void order_like(Sheet *sheet, const GPtrArray *rows)
{
    guint filled = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Row *model = rows->pdata[i];
        Row *row = sheet_find(sheet, model->question->name, model->options);
        if (row)
            sheet->rows->pdata[filled++] = row;
    }
}

void arrange_survey(Survey *survey, bool sort)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (sort)
        g_ptr_array_sort(survey->sheets, compare_sheets);
    for (guint s = 0; s < survey->sheets->len; s++) {
        const Sheet *sheet = survey->sheets->pdata[s];
        for (guint i = 0; i < sheet->rows->len; i++) {
            drop_earlier_versions(sheet->rows->pdata[i]);
            fleet_count(sheet->rows->pdata[i], survey->texts);
            offer_row(survey, places, sheet->rows->pdata[i]);
        }
    }
    for (guint i = 0; i < survey->rows->len; i++)
        note_other_versions(survey, survey->rows->pdata[i]);
    if (sort)
        g_ptr_array_sort(survey->rows, compare_rows);
    for (guint s = 0; sort && s < survey->sheets->len; s++)
        order_like(survey->sheets->pdata[s], survey->rows);
    label_sheets(survey->sheets, survey->texts);
}
