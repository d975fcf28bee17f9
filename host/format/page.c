#include "format/page.h"

#include "base/embedded.h"
#include "format/escape.h"

const char *const format_names[] = {"table", "csv", "json", "md", "html", NULL};

static void append_element(GString *out, const char *tag, const char *text)
{
    g_string_append_printf(out, "<%s>", tag);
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
        append_element(page->text, markup.tag, text);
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
    Page page = {format, colour, g_string_new(NULL)};
    if (format == FORMAT_HTML) {
        g_string_append(page.text, embedded_text("host/format/web/head.html"));
        append_element(page.text, "title", title);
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

void page_grid(Page *page, const Grid *grid)
{
    if (grid_rows(grid) == 0)
        return;
    leave_a_gap(page);
    if (page->format == FORMAT_HTML)
        grid_to_html(grid, page->text);
    else if (page->format == FORMAT_MD)
        grid_to_markdown(grid, page->text);
    else
        grid_to_terminal(grid, page->text, page->colour);
}

char *page_end(Page *page)
{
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
