#include "format/escape.h"
#include "format/grid.h"

static void append_field(GString *out, const char *text, bool strong)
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
        append_field(out, grid_column(grid, column)->title, false);
    g_string_append(out, "|\n");
    for (guint column = 0; column < count; column++)
        g_string_append(out, grid_column(grid, column)->kind == COLUMN_TEXT ? "| --- " : "| --: ");
    g_string_append(out, "|\n");
    for (guint row = 0; row < grid_rows(grid); row++) {
        for (guint column = 0; column < count; column++) {
            const GridField *field = grid_field(grid, row, column);
            append_field(out, field->text, field->tone == TONE_BAD || field->tone == TONE_STRONG);
        }
        g_string_append(out, "|\n");
    }
}
