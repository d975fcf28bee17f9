#include "probe/header.h"

#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"

enum { HEADER_LIMIT = 64 << 10 };

void header_line_free(void *data)
{
    HeaderLine *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

static int open_braces(const char *text)
{
    int open = 0;
    for (; *text; text++)
        open += (*text == '{') - (*text == '}');
    return open;
}

/* It needs its spaces, since a path or an address may hold two slashes. Prose has no comments. */
static void cut_comment(char *line)
{
    if (g_regex_match_simple("^[ *]*(about|advice) *:", line, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return;
    for (bool quoted = false; *line; line++) {
        quoted ^= *line == '"';
        if (!quoted && strncmp(line, " // ", strlen(" // ")) == 0) {
            *line = '\0';
            return;
        }
    }
}

/* A line without a colon becomes an entry without a value. */
static void split_entries(const char *body, size_t length, int line, GPtrArray *entries)
{
    g_autofree char *copy = g_strndup(body, length);
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(copy, "\t", ' '), "\n", -1);
    HeaderLine *open_struct = NULL; /* its fields go on in the lines that follow */
    for (char **each = lines; *each; each++, line++) {
        g_autoptr(GString) spaced = g_string_new(*each);
        g_string_replace(spaced, "\u00A0", " ", 0);
        if (strstr(spaced->str, " // "))
            cut_comment(spaced->str);
        char *text = g_strchomp(spaced->str + strspn(spaced->str, " *"));
        if (!*text || *text == '#' || g_str_has_prefix(text, "//"))
            continue;
        const char *colon = strchr(text, ':');
        if (open_struct && !colon) {
            text_take(&open_struct->value, g_strjoin("; ", open_struct->value, text, NULL));
            open_struct = open_braces(open_struct->value) > 0 ? open_struct : NULL;
            continue;
        }
        HeaderLine *entry = g_new(HeaderLine, 1);
        *entry = (HeaderLine){g_strchomp(g_ascii_strdown(text, colon ? colon - text : -1)),
                              colon ? g_strchug(g_strdup(colon + 1)) : NULL, line};
        g_ptr_array_add(entries, entry);
        const bool opens = colon && g_str_equal(entry->key, "arg") && open_braces(colon) > 0;
        open_struct = opens ? entry : NULL;
    }
}

static bool holds_a_key(const GPtrArray *entries, bool (*is_key)(const char *key))
{
    for (guint i = 0; i < entries->len; i++) {
        const HeaderLine *entry = entries->pdata[i];
        if (entry->value && is_key(entry->key))
            return true;
    }
    return false;
}

static const char *header_problem(bool opened, bool closed, bool second, size_t length)
{
    if (!opened)
        return "the header must begin with /*!";
    if (!closed)
        return "the header must end with !*/";
    if (second)
        return "a file has one header; this is a second";
    return length > HEADER_LIMIT ? "the header is past the limit of 64 KiB" : NULL;
}

GPtrArray *header_lines(const char *path, const char *text, bool (*is_key)(const char *key),
                        GError **error)
{
    g_autoptr(GPtrArray) header = NULL;
    int line = 1;
    for (const char *at = text, *end; *at; line += count_lines(at, end), at = end) {
        end = MAX(skip_comment_or_literal(at), at + 1);
        const size_t length = (size_t)(end - at);
        const bool opened = strncmp(at, "/*!", 3) == 0;
        const bool closed = length >= 6 && at[1] == '*' && strncmp(end - 3, "!*/", 3) == 0;
        if (!opened && !closed)
            continue;
        g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(header_line_free);
        const char *body = at + (opened ? 3 : 2), *body_end = end - (closed ? 3 : 0);
        split_entries(body, MIN((size_t)(body_end - body), HEADER_LIMIT), line, entries);
        if (opened != closed && !holds_a_key(entries, is_key))
            continue;

        const char *problem = header_problem(opened, closed, header != NULL, length);
        if (problem) {
            fail(error, ERROR_INPUT, "%s:%d: %s", path, line, problem);
            return NULL;
        }
        header = g_steal_pointer(&entries);
    }
    return header ? g_steal_pointer(&header) : g_ptr_array_new();
}
