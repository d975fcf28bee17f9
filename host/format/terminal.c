#include "format/terminal.h"

#include <string.h>

#include "base/text.h"

const char *const tone_names[] = {"plain", "strong", "good", "mixed", "bad", "faint"};

static const char *next_character(const char *at)
{
    return g_utf8_find_next_char(at, NULL);
}

static int character_width(const char *at)
{
    if (g_ascii_isprint(*at))
        return 1;
    const gunichar c = g_utf8_get_char(at);
    /* This selector makes the character before it a wide emoji. */
    if (c == 0xFE0F)
        return 1;
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

int terminal_width(const char *line)
{
    int width = 0;
    for (const char *at = line; *at; at = next_character(at))
        width += character_width(at);
    return width;
}

/* The end of the longest start of `line` that fits; always past its first character. */
static const char *end_of_fit(const char *line, int width)
{
    const char *at = line;
    for (int used = 0; *at; at = next_character(at)) {
        used += character_width(at);
        if (used > width && at > line)
            break;
    }
    return at;
}

GStrv terminal_lines(const char *text, int width)
{
    g_autofree char *whole = text_one_line(text);
    GPtrArray *lines = g_ptr_array_new();
    const char *rest = whole;
    do {
        const char *end = end_of_fit(rest, width);
        const char *space = end;
        while (*end && space > rest && *space != ' ')
            space--;
        /* A probe's name has no spaces, and is read more easily when its parts stay whole. */
        const char *slash = space > rest ? NULL : g_strrstr_len(rest, end - rest, "/");
        end = space > rest ? space : slash && slash > rest ? slash + 1 : end;
        g_ptr_array_add(lines, g_strchomp(g_strndup(rest, (gsize)(end - rest))));
        rest = end + strspn(end, " ");
    } while (*rest);
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

char *terminal_clip(const char *text, int width)
{
    g_autofree char *line = text_one_line(text);
    if (terminal_width(line) <= width)
        return g_steal_pointer(&line);
    if (width < 5)
        return g_strnfill((gsize)CLAMP(width, 0, 3), '.');
    return g_strdup_printf("%.*s...", (int)(end_of_fit(line, width - 3) - line), line);
}

void terminal_paint(GString *out, const char *line, Tone tone, bool colour)
{
    static const char *const codes[] = {[TONE_STRONG] = "1",
                                        [TONE_GOOD] = "32",
                                        [TONE_MIXED] = "33",
                                        [TONE_BAD] = "31",
                                        [TONE_FAINT] = "2"};
    if (colour && tone != TONE_PLAIN && *line)
        g_string_append_printf(out, "\033[%sm%s\033[0m", codes[tone], line);
    else
        g_string_append(out, line);
}

void terminal_paragraph(GString *out, const char *text, int indent, Tone tone, bool colour)
{
    g_auto(GStrv) lines = terminal_lines(text, TERMINAL_COLUMNS - indent);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(out, "%*s", **line ? indent : 0, "");
        terminal_paint(out, *line, tone, colour);
        g_string_append_c(out, '\n');
    }
}
