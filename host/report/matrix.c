#include "report/matrix.h"

#include "report/standing.h"
#include "report/wording.h"

const char MATRIX_FIELD_KEY[] =
    "A figure is how many times as fast hand is as plain. 'A / B' is one work-item, then many. "
    "'code:' marks a verdict from generated code, which was not timed; 'ins' is the instructions "
    "that plain has more than hand, in a trip where there are trips.";

static void add_name(Grid *grid, const Row *row)
{
    grid_add_printf(grid, TONE_PLAIN, "%s%s%s", row->question->name, *row->options ? " " : "",
                    row->options);
}

Grid *matrix_by_lane(const GPtrArray *rows)
{
    bool used[LANE_COUNT] = {false};
    for (guint i = 0; i < rows->len; i++)
        for (int lane = 0; lane < LANE_COUNT; lane++)
            used[lane] |= ((const Row *)rows->pdata[i])->lanes[lane] != NULL;
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (used[lane])
            grid_add_column(grid, lane_name(lane), COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        add_name(grid, row);
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (used[lane])
                grid_add_entry(grid, row->lanes[lane]);
    }
    return grid;
}

/* All of a row in one field. Code is left out where a timing says the same. */
static void add_whole_row(Grid *grid, const Row *row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int lane = 0; row && lane < LANE_CODE; lane++) {
        g_autofree char *part = row->lanes[lane] ? entry_text(row->lanes[lane]) : NULL;
        if (part && !g_str_equal(text->str, part))
            g_string_append_printf(text, "%s%s", text->len ? " / " : "", part);
    }
    const bool timed = text->len > 0;
    if (row && row->lanes[LANE_CODE] && (!timed || row_evidence_disagrees(row))) {
        g_autofree char *part = entry_text(row->lanes[LANE_CODE]);
        g_string_append_printf(text, "%scode: %s", timed ? "; " : "", part);
    }
    grid_add(grid, text->str,
             row ? standing_tone(row_standing(row, timed ? EVIDENCE_TIMING : EVIDENCE_CODE))
                 : TONE_PLAIN);
}

Grid *matrix_by_options(const Sheet *sheet, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) sets = group_rows(sheet->rows, row_options);
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (guint s = 0; s < sets->len; s++)
        grid_add_column(grid, options_text(first_row(sets->pdata[s])->options), COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const char *name = row_probe(rows->pdata[i]);
        grid_add(grid, name, TONE_PLAIN);
        for (guint s = 0; s < sets->len; s++)
            add_whole_row(grid, sheet_find(sheet, name, first_row(sets->pdata[s])->options));
    }
    return grid;
}

Grid *matrix_by_sheet(const GPtrArray *sheets, const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (guint s = 0; s < sheets->len; s++)
        grid_add_column(grid, ((const Sheet *)sheets->pdata[s])->label, COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        add_name(grid, row);
        for (guint s = 0; s < sheets->len; s++)
            add_whole_row(grid, sheet_find(sheets->pdata[s], row_probe(row), row->options));
    }
    return grid;
}

/* The first column names the cell; among the cells of one row, its lane is enough. */
static void add_cell_name(Grid *grid, const GPtrArray *rows, const Row *row, const char *lane)
{
    const bool one_probe = row_probe(first_row(rows)) == row_probe(rows->pdata[rows->len - 1]);
    grid_add_printf(grid, TONE_PLAIN, "%s%s%s%s%s", one_probe ? "" : row_probe(row),
                    one_probe ? "" : " ", lane, *row->options ? " " : "", row->options);
}

static void add_costs(Grid *grid, const Entry *entry)
{
    const Judgement *judgement = &entry->judgement;
    grid_add(grid, entry_word(entry), standing_tone(entry_standing(entry)));
    grid_add(grid, judgement->has_speedup ? interval_text(judgement->speedup).text : "",
             TONE_PLAIN);
    for (Role role = 0; role < ROLE_COUNT; role++)
        grid_add(grid, cost_text(entry, role).text, TONE_PLAIN);
}

Grid *matrix_of_costs(const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_columns(grid, "cell verdict", COLUMN_TEXT);
    grid_add_column(grid, "speedup (99%)", COLUMN_FIGURE);
    grid_add_columns(grid, "plain hand control", COLUMN_FIGURE);
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            if (!row->lanes[lane])
                continue;
            add_cell_name(grid, rows, row, lane_name(lane));
            add_costs(grid, row->lanes[lane]);
        }
    }
    return grid;
}

/* Generated code has the fuller figures, and they do not depend on the shape. */
static const Entry *entry_with_resources(const Row *row)
{
    for (int lane = LANE_CODE; lane >= 0; lane--) {
        const Figures *plain = row->lanes[lane] ? &row->lanes[lane]->variants[ROLE_PLAIN] : NULL;
        if (plain &&
            (plain->resources.registers != UNKNOWN || plain->resources.private_bytes != UNKNOWN))
            return row->lanes[lane];
    }
    return NULL;
}

Grid *matrix_of_resources(const GPtrArray *rows)
{
    Grid *grid = grid_new();
    grid_add_column(grid, "kernel", COLUMN_TEXT);
    static const char *const titles[] = {"registers", "spill bytes", "private bytes", "code bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        grid_add_column(grid, titles[i], COLUMN_NUMBER);
    for (guint i = 0; i < rows->len; i++) {
        const Entry *entry = entry_with_resources(rows->pdata[i]);
        for (Role role = 0; entry && role < ROLE_COUNT && entry->variants[role].kernel; role++) {
            add_cell_name(grid, rows, rows->pdata[i], role_names[role]);
            grid_add_resources(grid, &entry->variants[role]);
        }
    }
    return grid;
}

static void add_notes(Grid *grid, const Row *row, bool all)
{
    const char *previous = NULL;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const Entry *entry = row->lanes[lane];
        if (!entry || !*entry->note || entry->note == previous ||
            (!all && standing_is_decided(entry_standing(entry))))
            continue;
        previous = entry->note;
        add_name(grid, row);
        grid_add_printf(grid, entry_failed(entry) ? TONE_BAD : TONE_PLAIN, "%s: %s",
                        entry_word(entry), entry->note);
    }
}

Grid *matrix_of_notes(const GPtrArray *rows, bool all)
{
    Grid *grid = grid_new();
    grid_add_columns(grid, "probe note", COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++)
        add_notes(grid, rows->pdata[i], all);
    return grid;
}
