#include "report/explain.h"

#include "base/text.h"
#include "report/device.h"
#include "report/rating.h"

enum { LISTING_LINES = 16, HALF_WIDTH = TERMINAL_COLUMNS / 2 - 1 };

static void add_source(Page *page, const ProbeInfo *probe, const char *source)
{
    g_autofree char *title = g_strdup_printf("The kernels of %s, as they are built", probe->name);
    page_heading(page, title);
    g_autofree char *whole = g_strconcat(probe->defines, source, NULL);
    g_autofree char *shown = text_printable(whole);
    g_auto(GStrv) lines = g_strsplit(shown, "\n", -1);
    bool gap = true;
    for (char **line = lines; *line; line++) {
        if (!**line || g_str_has_prefix(*line, "#line ")) {
            gap = true;
            continue;
        }
        g_string_append_printf(page->text, "%s    %s\n", gap ? "\n" : "", *line);
        gap = false;
    }
}

static void add_line_of(Grid *grid, char *const *lines, guint count, guint at, guint shown)
{
    if (at + 1 == shown && count > shown) {
        grid_add_printf(grid, TONE_FAINT, "(%u more; --all-rows shows them)", count - at);
        return;
    }
    g_autofree char *line = terminal_clip(at < count ? lines[at] : "", HALF_WIDTH);
    grid_add(grid, line, TONE_PLAIN);
}

static void add_listings(Page *page, const Row *row, bool whole)
{
    const Result *result = row->results[ROW_CODE];
    if (!result || !result->cell->variants[ROLE_PLAIN].listing ||
        !result->cell->variants[ROLE_HAND].listing)
        return;
    g_auto(GStrv) plain = text_words(result->cell->variants[ROLE_PLAIN].listing, "\n");
    g_auto(GStrv) hand = text_words(result->cell->variants[ROLE_HAND].listing, "\n");
    const guint plain_lines = g_strv_length(plain), hand_lines = g_strv_length(hand);
    const guint shown = MIN(MAX(plain_lines, hand_lines), whole ? G_MAXUINT : LISTING_LINES);
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "plain hand", COLUMN_TEXT);
    for (guint i = 0; i < shown; i++) {
        add_line_of(grid, plain, plain_lines, i, shown);
        add_line_of(grid, hand, hand_lines, i, shown);
    }
    page_paragraph(page, TONE_PLAIN, "The counted code of %s%s%s, in %s:", row_probe(row),
                   *row->options ? " with " : "", row->options,
                   result->cell->isa ? result->cell->isa : "code");
    page_grid(page, grid);
}

char *explanation(const GPtrArray *probes, const char *source, const Index *index,
                  const Style *style)
{
    const ProbeInfo *first = probes->pdata[0];
    Page page = page_begin(FORMAT_TABLE, style->colour, "");
    for (guint i = 0; i < probes->len; i++) {
        const ProbeInfo *probe = probes->pdata[i];
        page_paragraph(&page, TONE_STRONG, "%s%s%s", probe->name, *probe->about ? ": " : "",
                       probe->about);
    }
    add_source(&page, first, source);
    for (guint s = 0; s < index->devices->len; s++) {
        const DeviceResults *device = index->devices->pdata[s];
        device_page(&page, device, DEPTH_COSTS);
        for (guint i = 0; i < device->rows->len && (i == 0 || style->all_rows); i++)
            add_listings(&page, device->rows->pdata[i], style->all_rows);
        const ProbeInfo *stored = first_row(device->rows)->probe;
        if (g_str_equal(stored->name, first->name) && !g_str_equal(stored->hash, first->hash))
            page_paragraph(&page, TONE_MIXED, "This came from other source than that shown above.");
    }
    if (index->devices->len == 0)
        page_paragraph(&page, TONE_PLAIN, "No stored run has this probe.");
    if (first->illegal)
        page_paragraph(&page, TONE_PLAIN, "No compiler may do this: %s", first->illegal);
    if (*first->advice)
        page_paragraph(&page, TONE_STRONG, "Advice: %s", first->advice);
    return page_end(&page);
}
