#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

enum { READ_CHUNK = 1 << 16, SLUG_LIMIT = 80 };

char *text_read(const char *path, size_t limit, GError **error)
{
    /* Read in pieces, because a pipe or a device has no size to check beforehand. */
    FILE *file = fopen(path, "rb");
    g_autoptr(GString) bytes = g_string_new(NULL);
    while (file && !feof(file) && !ferror(file) && bytes->len <= limit) {
        const size_t held = bytes->len;
        g_string_set_size(bytes, held + READ_CHUNK);
        g_string_truncate(bytes, held + fread(bytes->str + held, 1, READ_CHUNK, file));
    }
    const int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);

    if (cause)
        fail(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(cause));
    else if (bytes->len > limit)
        fail(error, ERROR_INPUT, "%s: the file is larger than the limit of %zu MiB", path,
             limit >> 20);
    else
        return text_from_bytes(path, bytes->str, bytes->len, error);
    return NULL;
}

char *text_from_bytes(const char *name, const char *bytes, size_t length, GError **error)
{
    if (memchr(bytes, '\0', length)) {
        fail(error, ERROR_INPUT,
             "%s: the file holds NUL bytes, so it is binary or UTF-16; save it as UTF-8", name);
        return NULL;
    }
    char *text = g_utf8_make_valid(bytes, (gssize)length);
    const char *from = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
    if (from == text && !strchr(text, '\r'))
        return text;

    char *to = text;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    return text;
}

/* Bidirectional overrides would let a name reorder the text around it. */
static bool steers_the_display(gunichar c)
{
    return (g_unichar_iscntrl(c) && c != '\n' && c != '\t') || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_find_next_char(at, NULL)) {
        const gunichar c = g_utf8_get_char(at);
        if (c != '\r')
            g_string_append_unichar(shown, steers_the_display(c) ? '?' : c);
    }
    return g_string_free(shown, FALSE);
}

char *text_one_line(const char *text)
{
    return g_strdelimit(text_printable(text), "\n\t", ' ');
}

GStrv text_words(const char *text, const char *separators)
{
    GStrv words = g_strsplit_set(text, separators, -1);
    char **kept = words;
    for (char **word = words; *word; word++) {
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
    return words;
}

char *text_slug(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, (gssize)MIN(strlen(text), SLUG_LIMIT));
    g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS ".+", ' ');
    g_auto(GStrv) words = text_words(lower + strspn(lower, ". "), " ");
    return words[0] ? g_strjoinv("-", words) : g_strdup("unnamed");
}

int text_index(const char *const *names, const char *word)
{
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], word) == 0)
            return i;
    return -1;
}

bool text_has_suffix(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && g_ascii_strcasecmp(text + length - tail, suffix) == 0;
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = text_printable(message);
    fprintf(stderr, "clprobe: %s\n", shown);
}

void text_take(char **text, char *value)
{
    g_free(*text);
    *text = value;
}

const char *plural(guint count)
{
    return count == 1 ? "" : "s";
}

void append_item(GString *list, const char *separator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(list, list->len ? separator : ""), format, arguments);
    va_end(arguments);
}
