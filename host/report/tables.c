#include "report/tables.h"

#include "report/rating.h"
#include "report/text.h"

const char TABLE_FIELD_KEY[] =
    "A figure is how many times as fast hand is as plain. 'A / B' is one work-item, then many. "
    "'code:' marks a verdict from generated code, which was not timed; 'ins' is the instructions "
    "that plain has more than hand, in a trip where there are trips.";

static void add_name(Grid *grid, const Row *row)
{
    grid_add_printf(grid, TONE_PLAIN, "%s%s%s", row->probe->name, *row->options ? " " : "",
                    row->options);
}

Grid *table_by_shape(const GPtrArray *rows)
{
    bool used[ROW_LENGTH] = {false};
    for (guint i = 0; i < rows->len; i++)
        for (int place = 0; place < ROW_LENGTH; place++)
            used[place] |= ((const Row *)rows->pdata[i])->results[place] != NULL;
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (int place = 0; place < ROW_LENGTH; place++)
        if (used[place])
            grid_add_column(grid, place_name(place), COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        add_name(grid, row);
        for (int place = 0; place < ROW_LENGTH; place++)
            if (used[place])
                grid_add_result(grid, row->results[place]);
    }
    return grid;
}

/* All of a row in one field. Code is left out where a timing says the same. */
static void add_whole_row(Grid *grid, const Row *row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int place = 0; row && place < ROW_CODE; place++) {
        g_autofree char *part = row->results[place] ? result_text(row->results[place]) : NULL;
        if (part && !g_str_equal(text->str, part))
            g_string_append_printf(text, "%s%s", text->len ? " / " : "", part);
    }
    const bool timed = text->len > 0;
    if (row && row->results[ROW_CODE] && (!timed || row_evidence_disagrees(row))) {
        g_autofree char *part = result_text(row->results[ROW_CODE]);
        g_string_append_printf(text, "%scode: %s", timed ? "; " : "", part);
    }
    grid_add(grid, text->str,
             row ? rating_tone(row_rating(row, timed ? EVIDENCE_TIMING : EVIDENCE_CODE))
                 : TONE_PLAIN);
}

Grid *table_by_options(const DeviceResults *device, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) sets = group_rows(device->rows, row_options);
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (guint s = 0; s < sets->len; s++)
        grid_add_column(grid, options_text(first_row(sets->pdata[s])->options), COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const char *name = row_probe(rows->pdata[i]);
        grid_add(grid, name, TONE_PLAIN);
        for (guint s = 0; s < sets->len; s++)
            add_whole_row(grid, device_row(device, name, first_row(sets->pdata[s])->options));
    }
    return grid;
}

Grid *table_by_device(const GPtrArray *devices, const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    g_auto(GStrv) labels = device_labels(devices);
    for (char **label = labels; *label; label++)
        grid_add_column(grid, *label, COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        add_name(grid, row);
        for (guint s = 0; s < devices->len; s++)
            add_whole_row(grid, device_row(devices->pdata[s], row_probe(row), row->options));
    }
    return grid;
}

/* The first column names the cell; among the cells of one row, its place is enough. */
static void add_cell_name(Grid *grid, const GPtrArray *rows, const Row *row, const char *place)
{
    const bool one_probe =
        g_str_equal(row_probe(first_row(rows)), row_probe(rows->pdata[rows->len - 1]));
    grid_add_printf(grid, TONE_PLAIN, "%s%s%s%s%s", one_probe ? "" : row_probe(row),
                    one_probe ? "" : " ", place, *row->options ? " " : "", row->options);
}

static void add_costs(Grid *grid, const Result *result)
{
    const Judgement *judgement = &result->judgement;
    grid_add(grid, result_word(result), rating_tone(result_rating(result)));
    grid_add(grid, judgement->has_speedup ? interval_text(judgement->speedup).text : "",
             TONE_PLAIN);
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add(grid, cost_text(result, role).text, TONE_PLAIN);
}

Grid *table_of_costs(const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_columns(grid, "cell verdict", COLUMN_TEXT);
    grid_add_column(grid, "speedup (99%)", COLUMN_FIGURE);
    grid_add_columns(grid, "plain hand control", COLUMN_FIGURE);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        for (int place = 0; place < ROW_LENGTH; place++) {
            if (!row->results[place])
                continue;
            add_cell_name(grid, rows, row, place_name(place));
            add_costs(grid, row->results[place]);
        }
    }
    return grid;
}

/* Generated code has the fuller figures, and they do not depend on the shape. */
static const Result *result_with_resources(const Row *row)
{
    for (int place = ROW_CODE; place >= 0; place--) {
        const Measurement *plain =
            row->results[place] ? &row->results[place]->cell->variants[ROLE_PLAIN] : NULL;
        if (plain &&
            (plain->resources.registers != UNKNOWN || plain->resources.private_bytes != UNKNOWN))
            return row->results[place];
    }
    return NULL;
}

Grid *table_of_resources(const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_column(grid, "kernel", COLUMN_TEXT);
    static const char *const titles[] = {"registers", "spill bytes", "private bytes", "code bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        grid_add_column(grid, titles[i], COLUMN_NUMBER);
    for (guint i = 0; i < rows->len; i++) {
        const Result *result = result_with_resources(rows->pdata[i]);
        for (Role role = 0; result && role < ROLE_COUNT && result->cell->variants[role].kernel;
             role++) {
            add_cell_name(grid, rows, rows->pdata[i], role_names[role]);
            grid_add_resources(grid, &result->cell->variants[role]);
        }
    }
    return grid;
}

static void add_notes(Grid *grid, const Row *row, bool all)
{
    const char *previous = NULL;
    for (int place = 0; place < ROW_LENGTH; place++) {
        const Result *result = row->results[place];
        if (!result || !*result->note || g_strcmp0(result->note, previous) == 0 ||
            (!all && rating_is_decided(result_rating(result))))
            continue;
        previous = result->note;
        add_name(grid, row);
        grid_add_printf(grid, cell_failed(result->cell) ? TONE_BAD : TONE_PLAIN, "%s: %s",
                        result_word(result), result->note);
    }
}

Grid *table_of_notes(const GPtrArray *rows, bool all)
{
    Grid *grid = grid_new();
    grid_add_columns(grid, "probe note", COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++)
        add_notes(grid, rows->pdata[i], all);
    return grid;
}
