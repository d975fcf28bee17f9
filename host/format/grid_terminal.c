#include "base/text.h"
#include "format/grid.h"

/* A column is wrapped down to this width before some columns move to a table of their own. */
enum { GAP = 2, NARROWEST = 14, NARROWEST_FIRST = 28 };

/* The first column and a run of the others. */
typedef struct {
    const Grid *grid;
    guint count;
    guint columns[TERMINAL_COLUMNS];
    int widths[TERMINAL_COLUMNS], least[TERMINAL_COLUMNS];
} Block;

static int shown_width(const char *text)
{
    g_autofree char *line = text_one_line(text);
    return terminal_width(line);
}

static bool is_heading(const Grid *grid, guint row)
{
    for (guint column = 1; grid->has_headings && column < grid->columns->len; column++)
        if (*grid_field(grid, row, column)->text)
            return false;
    return grid->has_headings;
}

/* A title is wrapped before a field is, and a field no further than to NARROWEST. */
static void measure(const Grid *grid, guint column, int *natural, int *least)
{
    const char *title = grid_column(grid, column)->title;
    g_auto(GStrv) words = text_words(title, " ");
    int width = 1;
    for (char **word = words; *word; word++)
        width = MAX(width, shown_width(*word));
    for (guint row = 0; row < grid_rows(grid); row++) {
        const int field =
            is_heading(grid, row) ? 0 : shown_width(grid_field(grid, row, column)->text);
        width = MAX(width, field);
    }
    *natural = MIN(MAX(width, shown_width(title)), TERMINAL_COLUMNS);
    *least = MIN(width, column == 0 ? NARROWEST_FIRST : NARROWEST);
}

/* Takes from the column with the most to spare until the block fits. */
static void squeeze(Block *block)
{
    int total = -GAP;
    for (guint i = 0; i < block->count; i++)
        total += block->widths[i] + GAP;
    for (; total > TERMINAL_COLUMNS; total--) {
        guint spare = 0, widest = 0;
        for (guint i = 1; i < block->count; i++) {
            if (block->widths[i] - block->least[i] >= block->widths[spare] - block->least[spare])
                spare = i;
            /* A row is found by its name, so that is wrapped last. */
            if (block->widths[i] > (widest ? block->widths[widest] : block->widths[0] / 2))
                widest = i;
        }
        block->widths[block->widths[spare] > block->least[spare] ? spare : widest]--;
    }
}

static Block block_from(const Grid *grid, guint first)
{
    Block block = {.grid = grid, .count = 1};
    measure(grid, 0, &block.widths[0], &block.least[0]);
    int total = block.least[0];
    for (guint column = first; column < grid->columns->len; column++) {
        measure(grid, column, &block.widths[block.count], &block.least[block.count]);
        total += GAP + block.least[block.count];
        if (total > TERMINAL_COLUMNS + (grid->unsplit ? NARROWEST_FIRST : 0))
            break;
        block.columns[block.count++] = column;
    }
    squeeze(&block);
    return block;
}

static void append_row(const Block *block, const GridField *fields, GString *out, bool colour)
{
    GStrv lines[TERMINAL_COLUMNS];
    guint heights[TERMINAL_COLUMNS], height = 0;
    for (guint i = 0; i < block->count; i++) {
        lines[i] = terminal_lines(fields[i].text, block->widths[i]);
        heights[i] = g_strv_length(lines[i]);
        height = MAX(height, heights[i]);
    }
    for (guint y = 0; y < height; y++) {
        int owed = 0; /* spaces are written only before text, so that no line ends in them */
        for (guint i = 0; i < block->count; i++) {
            const char *text = y < heights[i] ? lines[i][y] : "";
            const int spare = block->widths[i] - terminal_width(text);
            const bool left = grid_column(block->grid, block->columns[i])->kind == COLUMN_TEXT;
            owed += left ? 0 : spare;
            if (*text) {
                g_string_append_printf(out, "%*s", owed, "");
                terminal_paint(out, text, fields[i].tone, colour);
                owed = 0;
            }
            owed += GAP + (left ? spare : 0);
        }
        g_string_append_c(out, '\n');
    }
    for (guint i = 0; i < block->count; i++)
        g_strfreev(lines[i]);
}

static void append_block(const Block *block, GString *out, bool colour)
{
    GridField fields[TERMINAL_COLUMNS] = {};
    for (guint i = 0; i < block->count; i++)
        fields[i] = (GridField){grid_column(block->grid, block->columns[i])->title, TONE_STRONG};
    append_row(block, fields, out, colour);
    for (guint row = 0; row < grid_rows(block->grid); row++) {
        for (guint i = 0; i < block->count; i++)
            fields[i] = *grid_field(block->grid, row, block->columns[i]);
        if (is_heading(block->grid, row))
            terminal_paragraph(out, fields[0].text, 0, fields[0].tone, colour);
        else
            append_row(block, fields, out, colour);
    }
}

void grid_to_terminal(const Grid *grid, GString *out, bool colour)
{
    guint first = 1;
    do {
        const Block block = block_from(grid, first);
        if (first > 1)
            g_string_append_c(out, '\n');
        append_block(&block, out, colour);
        first += block.count - 1;
    } while (first < grid->columns->len);
}
