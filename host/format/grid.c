#include "format/grid.h"

#include <math.h>

Grid *grid_new(void)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){g_array_new(FALSE, FALSE, sizeof(Column)),
                   g_array_new(FALSE, FALSE, sizeof(GridField)), g_string_chunk_new(4096)};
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
