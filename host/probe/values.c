#include "probe/values.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "launch/launch.h"

static const guint64 COUNT_LIMIT = (guint64)MEMORY_LIMIT_GIB << 30;

GStrv value_words(const char *value)
{
    g_autofree char *spaced = g_strdup(value);
    for (char *at = spaced; *at; at++)
        if (at[0] == ',' && at[1] == ' ')
            *at = ' ';
    return text_words(spaced, " ");
}

bool is_word(const char *word, const char *keyword)
{
    return word && g_ascii_strcasecmp(word, keyword) == 0;
}

bool skip_word(const char **text, const char *keyword)
{
    const char *start = *text + strspn(*text, " ");
    const size_t length = strcspn(start, " {");
    if (length != strlen(keyword) || g_ascii_strncasecmp(start, keyword, length) != 0)
        return false;
    *text = start + length + strspn(start + length, " ");
    return true;
}

bool parse_count(const char *text, Count *count, GError **error)
{
    *count = (Count){.factor = 1};
    g_auto(GStrv) factors = g_strsplit(*text ? text : " ", "*", -1);
    for (char **factor = factors; *factor; factor++) {
        guint64 number = 0;
        g_strstrip(*factor);
        if (is_word(*factor, "items") && !count->per_item)
            count->per_item = true;
        else if (is_word(*factor, "group") && !count->per_group)
            count->per_group = true;
        else if (!g_ascii_string_to_unsigned(*factor, 10, 1, G_MAXUINT64, &number, NULL))
            return fail(error, ERROR_INPUT,
                        "'%s' is not a size: give a whole number from 1 up, or a product such as "
                        "64*64 (a swept name is written $NAME)",
                        text);
        else if (number > COUNT_LIMIT / count->factor)
            return fail(error, ERROR_INPUT, "the size '%s' is past the limit of %" G_GUINT64_FORMAT,
                        text, COUNT_LIMIT);
        else
            count->factor *= number;
    }
    return true;
}

bool parse_size(const char *text, size_t *size, GError **error)
{
    Count count;
    if (!parse_count(text, &count, error))
        return false;
    *size = count.factor;
    return !(count.per_item || count.per_group) ||
           fail(error, ERROR_INPUT, "'%s' must be a plain number here", text);
}

bool parse_type(const char *word, const ScalarType **type, unsigned *lanes, GError **error)
{
    *type = type_parse(word, lanes);
    return *type || fail(error, ERROR_INPUT,
                         "'%s' is not an OpenCL type such as float, uint or int4; give an array of "
                         "structs as an array of what they hold",
                         word);
}

bool parse_values(const ScalarType *type, char *const *words, GByteArray *bytes, GError **error)
{
    for (; *words; words++) {
        guint8 value[sizeof(guint64)];
        if (!type_parse_value(type, *words, value))
            return fail(error, ERROR_INPUT, "'%s' is not a value of type %s", *words, type->name);
        g_byte_array_append(bytes, value, (guint)type->size);
    }
    return true;
}

char *parse_path(const char *text, const char *probe_path, GError **error)
{
    const size_t length = strlen(text);
    const size_t quoted = length >= 2 && strchr("\"'", *text) && text[length - 1] == *text;
    g_autofree char *path = g_strdelimit(g_strndup(text + quoted, length - 2 * quoted), "\\", '/');
    if (!*path) {
        fail(error, ERROR_INPUT, "a file's path is missing");
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(probe_path);
    return g_path_is_absolute(path) || g_str_equal(folder, ".")
               ? g_steal_pointer(&path)
               : g_build_filename(folder, path, NULL);
}
