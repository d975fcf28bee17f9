#include "format/escape.h"

#include <string.h>

#include "base/text.h"

/* Scripts match on "-cl-mad-enable -DN=4". Without brackets, '|' or '!' it can call nothing. */
static bool is_plain_options(const char *text)
{
    return text[0] == '-' && g_ascii_isalpha(text[1]) &&
           text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=./ ")] == '\0';
}

void escape_csv(GString *out, const char *text)
{
    g_autofree char *line = text_one_line(text);
    const char first = line[strspn(line, " ")];
    const char *quote = strpbrk(line, ",;\"") ? "\"" : "";
    g_string_append(out, quote);
    if (first && strchr("=+-@", first) && !is_plain_options(line))
        g_string_append_c(out, '\'');
    for (const char *c = line; *c; c++) {
        if (*c == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *c);
    }
    g_string_append(out, quote);
}

/* An underscore inside a word starts no emphasis, and kernel names are full of them. */
static bool is_markdown_syntax(const char *line, const char *at)
{
    if (*at == '_')
        return at == line || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    if (*at == ':')
        return at[1] == '/';
    return strchr(at == line ? "\\`*[]|~#$@+-=" : "\\`*[]|~#$@", *at) != NULL;
}

static void append_character(GString *out, char c)
{
    const char *entity = c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : NULL;
    if (entity)
        g_string_append(out, entity);
    else
        g_string_append_c(out, c);
}

void escape_markdown(GString *out, const char *text)
{
    g_autofree char *line = g_strstrip(text_one_line(text));
    for (const char *at = line; *at; at++) {
        if (is_markdown_syntax(line, at))
            g_string_append_c(out, '\\');
        append_character(out, *at);
    }
}

void escape_markup(GString *out, const char *text)
{
    g_autofree char *shown = text_printable(text);
    for (const char *c = shown; *c; c++) {
        if (*c == '"' || *c == '\'')
            g_string_append_printf(out, "&#%d;", *c);
        else
            append_character(out, *c);
    }
}
