#include "format/escape.h"
#include "format/grid.h"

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
