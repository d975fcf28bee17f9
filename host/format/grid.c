#include "format/grid.h"

#include <math.h>
#include <string.h>

#include "base/schema.h"
#include "format/escape.h"

Grid *grid_new(void)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){.columns = g_array_new(FALSE, FALSE, sizeof(Column)),
                   .fields = g_array_new(FALSE, FALSE, sizeof(GridField)),
                   .texts = g_string_chunk_new(4096)};
    return grid;
}

void grid_free(Grid *grid)
{
    g_array_unref(grid->columns);
    g_array_unref(grid->fields);
    g_string_chunk_free(grid->texts);
    g_free(grid);
}

void grid_add_column(Grid *grid, const char *title, ColumnKind kind)
{
    const Column column = {g_string_chunk_insert(grid->texts, title), kind};
    g_array_append_val(grid->columns, column);
}

void grid_add_columns(Grid *grid, const char *titles, ColumnKind kind)
{
    g_auto(GStrv) words = g_strsplit(titles, " ", -1);
    for (char **title = words; *title; title++)
        grid_add_column(grid, *title, kind);
}

void grid_add(Grid *grid, const char *text, Tone tone)
{
    const GridField field = {text && *text ? g_string_chunk_insert(grid->texts, text) : "", tone};
    g_array_append_val(grid->fields, field);
}

void grid_add_printf(Grid *grid, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    grid_add(grid, text, tone);
}

void grid_add_number(Grid *grid, double value)
{
    if (!isfinite(value))
        grid_add(grid, NULL, TONE_PLAIN);
    else if (fabs(value) >= 1e4 && fabs(value) < 1e18)
        grid_add_printf(grid, TONE_PLAIN, "%.0f", value);
    else
        grid_add_printf(grid, TONE_PLAIN, "%.5g", value);
}

void grid_add_count(Grid *grid, gint64 count)
{
    if (count < 0)
        grid_add(grid, NULL, TONE_PLAIN);
    else
        grid_add_printf(grid, TONE_PLAIN, "%" G_GINT64_FORMAT, count);
}

void grid_add_texts(Grid *grid, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        grid_add(grid, texts[i], TONE_PLAIN);
}

guint grid_rows(const Grid *grid)
{
    return grid->fields->len / MAX(grid->columns->len, 1);
}

const Column *grid_column(const Grid *grid, guint column)
{
    return &g_array_index(grid->columns, Column, column);
}

const GridField *grid_field(const Grid *grid, guint row, guint column)
{
    return &g_array_index(grid->fields, GridField, (gsize)row * grid->columns->len + column);
}

void grid_to_csv(const Grid *grid, GString *out)
{
    const guint count = grid->columns->len;
    for (guint column = 0; column < count; column++) {
        escape_csv(out, grid_column(grid, column)->title);
        g_string_append_c(out, column + 1 < count ? ',' : '\n');
    }
    for (guint row = 0; row < grid_rows(grid); row++) {
        for (guint column = 0; column < count; column++) {
            const char *text = grid_field(grid, row, column)->text;
            if (grid_column(grid, column)->kind == COLUMN_NUMBER || !*text)
                g_string_append(out, text);
            else
                escape_csv(out, text);
            g_string_append_c(out, column + 1 < count ? ',' : '\n');
        }
    }
}

static void append_markdown_field(GString *out, const char *text, bool strong)
{
    const char *mark = strong && *text ? "**" : "";
    g_string_append_printf(out, "| %s", mark);
    escape_markdown(out, text);
    g_string_append_printf(out, "%s ", mark);
}

void grid_to_markdown(const Grid *grid, GString *out)
{
    const guint count = grid->columns->len;
    for (guint column = 0; column < count; column++)
        append_markdown_field(out, grid_column(grid, column)->title, false);
    g_string_append(out, "|\n");
    for (guint column = 0; column < count; column++)
        g_string_append(out, grid_column(grid, column)->kind == COLUMN_TEXT ? "| --- " : "| --: ");
    g_string_append(out, "|\n");
    for (guint row = 0; row < grid_rows(grid); row++) {
        for (guint column = 0; column < count; column++) {
            const GridField *field = grid_field(grid, row, column);
            append_markdown_field(out, field->text,
                                  field->tone == TONE_BAD || field->tone == TONE_STRONG);
        }
        g_string_append(out, "|\n");
    }
}

static void append_html_field(GString *out, const char *tag, const Column *column, GridField field)
{
    g_string_append_printf(out, "<%s class=\"%s%s\">", tag, tone_names[field.tone],
                           column->kind == COLUMN_TEXT ? "" : " figure");
    escape_markup(out, field.text);
    g_string_append_printf(out, "</%s>", tag);
}

void grid_to_html(const Grid *grid, GString *out)
{
    g_string_append(out, "<div class=\"scroll\"><table class=\"grid\">\n<thead><tr>");
    for (guint i = 0; i < grid->columns->len; i++)
        append_html_field(out, "th", grid_column(grid, i),
                          (GridField){grid_column(grid, i)->title, TONE_PLAIN});
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    for (guint row = 0; row < grid_rows(grid); row++) {
        g_string_append(out, "<tr>");
        for (guint i = 0; i < grid->columns->len; i++)
            append_html_field(out, "td", grid_column(grid, i), *grid_field(grid, row, i));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>\n");
}

static json_t *field_value(const char *text, ColumnKind kind)
{
    if (kind != COLUMN_NUMBER) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        return json_string(valid);
    }
    if (!*text)
        return json_null();
    return strpbrk(text, ".e") ? json_real(g_ascii_strtod(text, NULL))
                               : json_integer(g_ascii_strtoll(text, NULL, 10));
}

json_t *grid_to_json(const Grid *grid)
{
    json_t *rows = json_array();
    for (guint row = 0; row < grid_rows(grid); row++) {
        json_t *object = json_object();
        for (guint i = 0; i < grid->columns->len; i++) {
            const Column *column = grid_column(grid, i);
            json_object_set_new(object, column->title,
                                field_value(grid_field(grid, row, i)->text, column->kind));
        }
        json_array_append_new(rows, object);
    }
    return rows;
}

static void dump(GString *out, json_t *json, size_t layout)
{
    append_json_as(out, json, layout | JSON_REAL_PRECISION(6) | JSON_ENCODE_ANY);
    json_decref(json);
}

void append_json_indented(GString *out, json_t *json)
{
    dump(out, json, JSON_INDENT(2));
    g_string_append_c(out, '\n');
}

void append_json_item(GString *out, json_t *json)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n" : ",\n");
    dump(out, json, JSON_COMPACT);
}

json_t *json_of_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, json_string(texts->pdata[i]));
    return list;
}
