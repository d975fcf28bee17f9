#include <string.h>

#include "base/schema.h"
#include "format/grid.h"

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
