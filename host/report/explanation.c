#include "report/explanation.h"

#include "base/text.h"
#include "report/digest.h"
#include "report/standing.h"

enum { LISTING_LINES = 16, HALF_WIDTH = TERMINAL_COLUMNS / 2 - 1 };

static void add_source(Page *page, const Question *question)
{
    g_autofree char *title =
        g_strdup_printf("The kernels of %s, as they are built", question->name);
    page_heading(page, title);
    g_autofree char *whole = g_strconcat(question->defines, question->source, NULL);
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

static void add_line_of(Grid *grid, char *const *lines, guint count, guint index, guint shown)
{
    if (index + 1 == shown && count > shown) {
        grid_add_printf(grid, TONE_FAINT, "(%u more; --all-rows shows them)", count - index);
        return;
    }
    g_autofree char *line = terminal_clip(index < count ? lines[index] : "", HALF_WIDTH);
    grid_add(grid, line, TONE_PLAIN);
}

static void add_listings(Page *page, const Row *row, bool whole)
{
    const Entry *entry = row->lanes[LANE_CODE];
    if (!entry || !entry->variants[ROLE_PLAIN].listing || !entry->variants[ROLE_HAND].listing)
        return;
    g_auto(GStrv) plain = text_words(entry->variants[ROLE_PLAIN].listing, "\n");
    g_auto(GStrv) hand = text_words(entry->variants[ROLE_HAND].listing, "\n");
    const guint plain_lines = g_strv_length(plain), hand_lines = g_strv_length(hand);
    const guint shown = MIN(MAX(plain_lines, hand_lines), whole ? G_MAXUINT : LISTING_LINES);
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "plain hand", COLUMN_TEXT);
    for (guint i = 0; i < shown; i++) {
        add_line_of(grid, plain, plain_lines, i, shown);
        add_line_of(grid, hand, hand_lines, i, shown);
    }
    page_paragraph(page, TONE_PLAIN, "The counted code of %s%s%s, in %s:", row_probe(row),
                   *row->options ? " with " : "", row->options, entry->isa ? entry->isa : "code");
    page_grid(page, grid);
}

char *explanation(const GPtrArray *questions, const Survey *survey, const Style *style)
{
    const Question *first = questions->pdata[0];
    Page page = page_begin(FORMAT_TABLE, style->colour, "");
    for (guint i = 0; i < questions->len; i++) {
        const Question *question = questions->pdata[i];
        page_paragraph(&page, TONE_STRONG, "%s%s%s", question->name, *question->about ? ": " : "",
                       question->about);
    }
    add_source(&page, first);
    for (guint s = 0; s < survey->sheets->len; s++) {
        const Sheet *sheet = survey->sheets->pdata[s];
        digest_sheet(&page, sheet, DIGEST_COSTS);
        for (guint i = 0; i < sheet->rows->len && (i == 0 || style->all_rows); i++)
            add_listings(&page, sheet->rows->pdata[i], style->all_rows);
        const Question *stored = first_row(sheet->rows)->question;
        if (g_str_equal(stored->name, first->name) && !g_str_equal(stored->hash, first->hash))
            page_paragraph(&page, TONE_MIXED, "This came from other source than that shown above.");
    }
    if (survey->sheets->len == 0)
        page_paragraph(&page, TONE_PLAIN, "No stored run has this probe.");
    if (first->illegal)
        page_paragraph(&page, TONE_PLAIN, "No compiler may do this: %s", first->illegal);
    if (*first->advice)
        page_paragraph(&page, TONE_STRONG, "Advice: %s", first->advice);
    return page_end(&page);
}
