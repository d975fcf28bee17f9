#include "report/tables.h"

#include <string.h>

#include "base/text.h"
#include "report/device_text.h"
#include "report/text.h"

Grid *compact_grid(void)
{
    Grid *grid = grid_new();
    grid->hides_empty = grid->unsplit = true;
    return grid;
}

static void add_title(Grid *grid, const Row *row)
{
    g_autofree char *title = row_title(row);
    grid_add(grid, title, TONE_PLAIN);
}

void grid_add_result(Grid *grid, const Result *result)
{
    g_autofree char *text = result ? result_text(result) : NULL;
    grid_add(grid, text, rating_tone(result_rating(result)));
}

void grid_add_share(Grid *grid, guint part, guint whole)
{
    g_autofree char *text = g_strdup_printf("%u of %u", part, whole);
    grid_add(grid, whole ? text : "", TONE_PLAIN);
}

static void add_word(Grid *grid, const Result *result)
{
    grid_add_printf(grid, rating_tone(result_rating(result)), "%s%s", result_word(result),
                    result->disputed ? " (!)" : "");
}

/* The order in which people read a row's results. */
static const int reading_order[ROW_LENGTH] = {SHAPE_FIXED, SHAPE_PARALLEL, SHAPE_SINGLE, ROW_CODE};

void table_by_shape(Page *page, const GPtrArray *rows)
{
    g_autoptr(Grid) grid = grid_new();
    grid->hides_empty = true;
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (int i = 0; i < ROW_LENGTH; i++)
        grid_add_column(grid, place_texts[reading_order[i]], COLUMN_TEXT);
    for (guint r = 0; r < rows->len; r++) {
        const Row *row = rows->pdata[r];
        add_title(grid, row);
        for (int i = 0; i < ROW_LENGTH; i++)
            grid_add_result(grid, row->results[reading_order[i]]);
    }
    page_grid(page, grid);
}

/* All of a row in one field. `untimed` says that the column's title marks it as from code. */
static void add_whole_row(Grid *grid, const Row *row, bool untimed)
{
    const Result *result = row_result(row, BASIS_MANY);
    g_autofree char *finding = result ? result_text(result) : NULL;
    g_autoptr(GString) text = g_string_new(finding);
    if (result && result->cell->evidence == EVIDENCE_CODE && !untimed)
        g_string_append(text, " (code)");
    else if (result && result->cell->shape == SHAPE_SINGLE)
        g_string_append(text, " (one)");
    for (Basis basis = BASIS_ONE; basis < BASIS_COUNT; basis++)
        if (row_dissent(row, basis))
            g_string_append_printf(text, "; %s: %s", basis == BASIS_ONE ? "one" : "code",
                                   result_word(row_dissent(row, basis)));
    grid_add(grid, text->str, rating_tone(result_rating(result)));
}

void table_by_options(Page *page, const DeviceResults *device, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) sets = group_rows(device->rows, row_options);
    g_autoptr(Grid) grid = grid_new();
    const bool untimed = rows_are_untimed(device->rows);
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (guint s = 0; s < sets->len; s++)
        grid_add_column(grid, options_text(first_row(sets->pdata[s])->options), COLUMN_TEXT);
    for (guint i = 0; i < rows->len; i++) {
        const char *name = row_probe(rows->pdata[i]);
        grid_add(grid, name, TONE_PLAIN);
        for (guint s = 0; s < sets->len; s++)
            add_whole_row(grid, device_row(device, name, first_row(sets->pdata[s])->options),
                          untimed);
    }
    page_grid(page, grid);
}

void table_by_device(Page *page, const GPtrArray *devices, const GPtrArray *rows)
{
    g_autoptr(Grid) grid = grid_new();
    g_auto(GStrv) labels = device_labels(devices);
    g_autofree bool *untimed = g_new(bool, devices->len);
    grid_add_column(grid, "probe", COLUMN_TEXT);
    for (guint d = 0; d < devices->len; d++) {
        untimed[d] = rows_are_untimed(((const DeviceResults *)devices->pdata[d])->rows);
        g_autofree char *title = g_strconcat(labels[d], untimed[d] ? " (code)" : "", NULL);
        grid_add_column(grid, title, COLUMN_TEXT);
    }
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        add_title(grid, row);
        for (guint d = 0; d < devices->len; d++)
            add_whole_row(grid, device_row(devices->pdata[d], row_probe(row), row->options),
                          untimed[d]);
    }
    page_grid(page, grid);
}

void table_of_drivers(Page *page, const GPtrArray *devices, const Row *model)
{
    g_autoptr(Grid) grid = compact_grid();
    grid_add_columns(grid, "driver answer", COLUMN_TEXT);
    grid_add_column(grid, row_is_single_kernel(model) ? "cost" : "gain", COLUMN_FIGURE);
    grid_add_column(grid, "judged from", COLUMN_TEXT);
    grid_add_column(grid, "one work-item", COLUMN_TEXT);
    g_auto(GStrv) labels = device_labels(devices);
    for (guint d = 0; d < devices->len; d++) {
        const Row *row = device_row(devices->pdata[d], row_probe(model), model->options);
        const Result *result = row_result(row, BASIS_MANY);
        if (!result)
            continue;
        grid_add(grid, labels[d], TONE_PLAIN);
        add_word(grid, result);
        grid_add(grid, result_figure(result).text, TONE_PLAIN);
        grid_add(grid, result_basis_text(result), TONE_PLAIN);
        grid_add_result(grid, row_dissent(row, BASIS_ONE));
    }
    page_grid(page, grid);
}

void table_of_costs(Page *page, const Row *row)
{
    bool any_ok = false;
    for (int i = 0; i < ROW_LENGTH; i++)
        any_ok |= row->results[i] && row->results[i]->cell->status == STATUS_OK;
    if (!any_ok)
        return;
    g_autoptr(Grid) grid = compact_grid();
    grid_add_column(grid, "judged from", COLUMN_TEXT);
    grid_add_column(grid, "answer", COLUMN_TEXT);
    grid_add_columns(grid, "gain plain hand control", COLUMN_FIGURE);
    grid_add_column(grid, "unit", COLUMN_TEXT);
    for (int i = 0; i < ROW_LENGTH; i++) {
        const Result *result = row->results[reading_order[i]];
        if (!result)
            continue;
        const Judgement *judgement = &result->judgement;
        /* The key passes over first columns, which elsewhere hold names. */
        g_string_append_printf(page->table_text, "%s\n", result_basis_text(result));
        grid_add(grid, result_basis_text(result), TONE_PLAIN);
        add_word(grid, result);
        grid_add(grid, judgement->has_speedup ? interval_text(judgement->speedup).text : "",
                 TONE_PLAIN);
        for (Role role = 0; role < ROLE_COUNT; role++)
            grid_add(grid, cost_text(result, role).text, TONE_PLAIN);
        grid_add(grid, cost_text_unit(result).text, TONE_PLAIN);
    }
    page_grid(page, grid);
}

void grid_add_resources(Grid *grid, const Measurement *variant)
{
    grid_add_count(grid, variant->resources.registers);
    grid_add_count(grid, variant->resources.spill_bytes);
    grid_add_count(grid, variant->resources.private_bytes);
    grid_add_count(grid, variant->resources.code_bytes);
}

/* Generated code has the fuller figures, and they do not depend on the shape. */
static const Cell *cell_with_resources(const Row *row)
{
    for (int i = ROW_CODE; i >= 0; i--) {
        const Cell *cell = row->results[i] ? row->results[i]->cell : NULL;
        const Resources *plain = cell ? &cell->variants[ROLE_PLAIN].resources : NULL;
        if (plain && (plain->registers != UNKNOWN || plain->private_bytes != UNKNOWN))
            return cell;
    }
    return NULL;
}

void table_of_resources(Page *page, const GPtrArray *rows)
{
    g_autoptr(Grid) grid = grid_new();
    grid->hides_empty = true;
    grid_add_column(grid, "kernel", COLUMN_TEXT);
    static const char *const titles[] = {"registers", "spill bytes", "private bytes", "code bytes"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        grid_add_column(grid, titles[i], COLUMN_NUMBER);
    for (guint i = 0; i < rows->len; i++) {
        const Cell *cell = cell_with_resources(rows->pdata[i]);
        for (Role role = 0; cell && role < ROLE_COUNT && cell->variants[role].kernel; role++) {
            if (row_is_single_kernel(rows->pdata[i]))
                add_title(grid, rows->pdata[i]);
            else
                grid_add(grid, role_names[role], TONE_PLAIN);
            grid_add_resources(grid, &cell->variants[role]);
        }
    }
    page_grid(page, grid);
}

void table_of_notes(Page *page, const GPtrArray *rows, unsigned ratings, bool of_code)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "probe note", COLUMN_TEXT);
    for (guint r = 0; r < rows->len; r++) {
        const Row *row = rows->pdata[r];
        const char *previous = "";
        for (int i = 0; i < ROW_LENGTH; i++) {
            const Result *result = row->results[reading_order[i]];
            if (!result || !*result->note || g_str_equal(result->note, previous) ||
                !(result->disputed || ratings >> result_rating(result) & 1))
                continue;
            if (!of_code && result == row->results[ROW_CODE] &&
                result != row_result(row, BASIS_MANY) && !cell_failed(result->cell))
                continue;
            previous = result->note;
            add_title(grid, row);
            const bool named = g_str_has_prefix(result->note, result_word(result));
            grid_add_printf(grid, cell_failed(result->cell) ? TONE_BAD : TONE_PLAIN, "%s%s%s",
                            named ? "" : result_word(result), named ? "" : ": ", result->note);
        }
    }
    page_grid(page, grid);
}

/* `pattern` is a regular expression for the sign in a table. */
static void explain_sign(GString *key, const Page *page, const char *pattern, const char *sign,
                         const char *meaning)
{
    if (g_regex_match_simple(pattern, page->table_text->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        append_item(key, " ", "%s: %s.", sign, meaning);
}

void table_key(Page *page)
{
    static const char *const signs[][3] = {
        {"^plain$", "plain", "the kernel as you would write it"},
        {"^hand$", "hand", "optimised by hand"},
        {"^control$", "control", "written so that no compiler can optimise it"},
        {"^gain$", "gain", "how many times as fast hand is"},
        {"x \\([0-9.]+-", "(A-B)", "its 99% interval"},
        {" a trip", "trip", "one turn of the loop"},
        {"^the given range$", "the given range", "the work-items that the probe's header asks for"},
        {"^[a-z]+ [0-9.]+x", "9x", "by hand it is 9 times as fast"},
        {"[+-][0-9]+ instr", "+9 instr.", "plain's loop has 9 instructions more than hand's"},
        {"^[0-9.]+ instr", "instr.", "instructions, in one trip where there is a loop"},
        {"^instructions$", "instructions", "in one turn of the loop, on average"},
        {"^spill bytes$", "spill", "values that did not fit in registers, and are kept in memory"},
        {"^private bytes$", "private", "a work-item's own memory"},
        {"; one: |\\(one\\)", "one", "timed with one work-item"},
        {"; code: |\\(code\\)", "code", "from generated code, not timed"},
        {"\\(!\\)", "(!)", "machines disagree"}};
    g_autoptr(GString) key = g_string_new(NULL);
    for (Rating rating = 0; rating < RATING_NONE; rating++) {
        g_autofree char *pattern = g_strdup_printf("^%s\\b", rating_names[rating]);
        explain_sign(key, page, pattern, rating_names[rating], rating_meaning(rating));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        explain_sign(key, page, signs[i][0], signs[i][1], signs[i][2]);
    if (key->len > 0)
        page_paragraph(page, TONE_FAINT, "Key. %s", key->str);
    g_string_truncate(page->table_text, 0);
}
