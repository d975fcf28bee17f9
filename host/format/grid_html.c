#include "format/escape.h"
#include "format/grid.h"

static void append_field(GString *out, const char *tag, const Column *column, GridField field)
{
    static const char *const classes[] = {"plain", "strong", "good", "mixed", "bad", "faint"};
    g_string_append_printf(out, "<%s class=\"%s%s\">", tag, classes[field.tone],
                           column->kind == COLUMN_TEXT ? "" : " figure");
    escape_markup(out, field.text);
    g_string_append_printf(out, "</%s>", tag);
}

void grid_to_html(const Grid *grid, GString *out)
{
    g_string_append(out, "<div class=\"scroll\"><table class=\"grid\">\n<thead><tr>");
    for (guint i = 0; i < grid->columns->len; i++)
        append_field(out, "th", grid_column(grid, i),
                     (GridField){grid_column(grid, i)->title, TONE_PLAIN});
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    for (guint row = 0; row < grid_rows(grid); row++) {
        g_string_append(out, "<tr>");
        for (guint i = 0; i < grid->columns->len; i++)
            append_field(out, "td", grid_column(grid, i), *grid_field(grid, row, i));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>\n");
}
