#include "format/page.h"

#include "base/embedded.h"
#include "base/text.h"
#include "format/escape.h"

const char *const format_names[] = {"table", "csv", "json", "md", "html", NULL};

static void append_element(GString *out, const char *tag, Tone tone, const char *text)
{
    g_string_append_printf(out, "<%s class=\"%s\">", tag, tone_names[tone]);
    escape_markup(out, text);
    g_string_append_printf(out, "</%s>\n", tag);
}

static void leave_a_gap(Page *page)
{
    if (page->text->len > 0 && page->format != FORMAT_HTML)
        g_string_append_c(page->text, '\n');
}

typedef struct {
    const char *tag, *before, *after; /* HTML's element, and Markdown's marks */
    Tone tone;
} Markup;

static void append_text(Page *page, Markup markup, const char *text)
{
    leave_a_gap(page);
    if (page->format == FORMAT_HTML) {
        append_element(page->text, markup.tag, markup.tone, text);
    } else if (page->format == FORMAT_MD) {
        g_string_append(page->text, markup.before);
        escape_markdown(page->text, text);
        g_string_append_printf(page->text, "%s\n", markup.after);
    } else {
        terminal_paragraph(page->text, text, 0, markup.tone, page->colour);
    }
}

Page page_begin(Format format, bool colour, const char *title)
{
    Page page = {format, colour, g_string_new(NULL), g_string_new(NULL)};
    if (format == FORMAT_HTML) {
        g_string_append(page.text, embedded_text("host/format/web/head.html"));
        append_element(page.text, "title", TONE_PLAIN, title);
        g_string_append_printf(page.text, "<style>\n%s</style>\n</head>\n<body>\n",
                               embedded_text("host/format/web/page.css"));
    }
    if (format != FORMAT_TABLE)
        append_text(&page, (Markup){"h1", "# ", "", TONE_STRONG}, title);
    return page;
}

void page_heading(Page *page, const char *text)
{
    append_text(page, (Markup){"h2", "## ", "", TONE_STRONG}, text);
}

void page_paragraph(Page *page, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *mark = tone == TONE_STRONG || tone == TONE_BAD ? "**" : "";
    append_text(page, (Markup){"p", mark, mark, tone}, text);
}

static Grid *without_empty_columns(const Grid *grid)
{
    Grid *kept = grid_new();
    kept->unsplit = grid->unsplit;
    g_autofree bool *used = g_new0(bool, grid->columns->len);
    for (guint column = 0; column < grid->columns->len; column++) {
        for (guint row = 0; row < grid_rows(grid); row++)
            used[column] |= column == 0 || *grid_field(grid, row, column)->text;
        if (used[column])
            grid_add_column(kept, grid_column(grid, column)->title,
                            grid_column(grid, column)->kind);
    }
    for (guint i = 0; i < grid->fields->len; i++) {
        const GridField *field = &g_array_index(grid->fields, GridField, i);
        if (used[i % grid->columns->len])
            grid_add(kept, field->text, field->tone);
    }
    return kept;
}

void page_grid(Page *page, const Grid *grid)
{
    if (grid_rows(grid) == 0)
        return;
    g_autoptr(Grid) narrower = grid->hides_empty ? without_empty_columns(grid) : NULL;
    grid = narrower ? narrower : grid;
    for (guint column = 1; column < grid->columns->len; column++) {
        g_string_append_printf(page->table_text, "%s\n", grid_column(grid, column)->title);
        for (guint row = 0; row < grid_rows(grid); row++)
            g_string_append_c(
                g_string_append(page->table_text, grid_field(grid, row, column)->text), '\n');
    }
    leave_a_gap(page);
    if (page->format == FORMAT_HTML)
        grid_to_html(grid, page->text);
    else if (page->format == FORMAT_MD)
        grid_to_markdown(grid, page->text);
    else
        grid_to_terminal(grid, page->text, page->colour);
}

static GStrv code_lines(const char *title, const char *code, int *width)
{
    g_autofree char *whole = g_strconcat(title, "\n", code, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(whole), "\n", -1);
    for (char **line = lines; *line; line++) {
        text_take(line, text_one_line(*line));
        *width = MAX(*width, terminal_width(*line));
    }
    return g_steal_pointer(&lines);
}

void page_code(Page *page, const char *const titles[2], const char *left, const char *right)
{
    enum { GUTTER = 3 };
    int widths[2] = {0, 0};
    g_auto(GStrv) first = code_lines(titles[0], left, &widths[0]);
    g_auto(GStrv) second = right ? code_lines(titles[1], right, &widths[1]) : NULL;
    const bool beside = second && widths[0] + GUTTER + widths[1] <= TERMINAL_COLUMNS;
    leave_a_gap(page);
    for (char **one = first, **other = second; *one || (beside && *other);) {
        const Tone tone = one == first ? TONE_STRONG : TONE_PLAIN;
        const char *line = *one ? *one++ : "";
        terminal_paint(page->text, line, tone, page->colour);
        if (beside && *other) {
            g_string_append_printf(page->text, "%*s| ", widths[0] + 1 - terminal_width(line), "");
            terminal_paint(page->text, *other++, tone, page->colour);
        } else if (beside) {
            g_string_append_printf(page->text, "%*s|", widths[0] + 1 - terminal_width(line), "");
        }
        g_string_append_c(page->text, '\n');
    }
    if (second && !beside)
        page_code(page, (const char *const[]){titles[1], NULL}, right, NULL);
}

void page_listing(Page *page, const char *text)
{
    leave_a_gap(page);
    g_auto(GStrv) lines = text_words(text, "\n");
    for (char **line = lines; *line; line++)
        g_string_append_printf(page->text, "%s%s\n", page->format == FORMAT_MD ? "    " : "",
                               *line);
}

char *page_end(Page *page)
{
    g_string_free(page->table_text, TRUE);
    if (page->format == FORMAT_HTML)
        g_string_append(page->text, "</body>\n</html>\n");
    return g_string_free(g_steal_pointer(&page->text), FALSE);
}

char *page_of_grid(const Grid *grid, Format format, bool colour, const char *title)
{
    if (format == FORMAT_CSV || format == FORMAT_JSON) {
        GString *text = g_string_new(NULL);
        if (format == FORMAT_CSV)
            grid_to_csv(grid, text);
        else
            append_json_indented(text, grid_to_json(grid));
        return g_string_free(text, FALSE);
    }
    Page page = page_begin(format, colour, title);
    page_grid(&page, grid);
    return page_end(&page);
}
