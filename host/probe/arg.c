#include "probe/arg.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "probe/header.h"
#include "probe/lexer.h"

bool is_identifier(const char *word)
{
    return *word && !g_ascii_isdigit(*word) && word[strspn(word, NAME_CHARACTERS)] == '\0';
}

static bool is_word(const char *word, const char *expected)
{
    return word && g_ascii_strcasecmp(word, expected) == 0;
}

static bool parse_count(const char *text, Count *count, GError **error)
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
        else if (number > BUFFER_BYTES_LIMIT / count->factor)
            return fail(error, ERROR_INPUT, "the size '%s' is past the limit of %d", text,
                        BUFFER_BYTES_LIMIT);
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

static bool parse_values(Arg *arg, char *const *words, GError **error)
{
    for (; *words; words++) {
        guint8 bytes[sizeof(guint64)];
        if (!type_parse_value(arg->type, *words, bytes))
            return fail(error, ERROR_INPUT, "'%s' is not a value of type %s", *words,
                        arg->type->name);
        g_byte_array_append(arg->values, bytes, (guint)arg->type->size);
    }
    return true;
}

static bool parse_random(Arg *arg, char **bounds, GError **error)
{
    arg->fill = FILL_RANDOM;
    if (g_strv_length(bounds) != 2)
        return fail(error, ERROR_INPUT, "random takes two numbers, LO and HI");
    /* HI itself is never drawn, so `uchar[n] random 0 256` is right although 256 is no uchar. */
    unsigned lanes = 0;
    const ScalarType *real = type_parse("double", &lanes);
    double range[2];
    for (int i = 0; i < 2; i++)
        if (!type_parse_value(real, bounds[i], &range[i]) || !isfinite(range[i]))
            return fail(error, ERROR_INPUT, "'%s' is not a finite number", bounds[i]);
    if (range[0] >= range[1])
        return fail(error, ERROR_INPUT, "random needs LO below HI");

    const int bits = (int)arg->type->size * 8;
    const double largest = bits == 16 ? 65504 : bits == 32 ? G_MAXFLOAT : G_MAXDOUBLE;
    const NumberKind kind = arg->type->kind;
    const double high = kind == NUMBER_REAL ? largest : ldexp(1, bits - (kind == NUMBER_SIGNED));
    if (range[0] < (kind == NUMBER_UNSIGNED ? 0 : -high) || range[1] > high ||
        (kind != NUMBER_REAL && (range[0] != floor(range[0]) || range[1] != floor(range[1]))))
        return fail(error, ERROR_INPUT, "the range %s to %s does not fit the type %s", bounds[0],
                    bounds[1], arg->type->name);
    g_byte_array_append(arg->values, (const guint8 *)range, sizeof range);
    return true;
}

static bool parse_fill(Arg *arg, char **words, GError **error)
{
    if (is_word(words[0], "random"))
        return parse_random(arg, words + 1, error);
    if (is_word(words[0], "values") && words[1])
        return parse_values(arg, words + 1, error);
    arg->fill = FILL_OUTPUT;
    return (is_word(words[0], "output") && !words[1]) ||
           fail(error, ERROR_INPUT,
                "after the size comes 'random LO HI', 'values V...', 'output' or 'local'");
}

static bool parse_image(Arg *arg, const char *size, GError **error)
{
    arg->kind = ARG_IMAGE;
    if (arg->type->size > 4 || arg->lanes == 3 || arg->lanes > 4)
        return fail(error, ERROR_INPUT, "a pixel has 1, 2 or 4 channels of at most 32 bits");
    g_auto(GStrv) extents = g_strsplit(size, ",", -1);
    arg->dimensions = g_strv_length(extents);
    if (arg->dimensions < 1 || arg->dimensions > 3)
        return fail(error, ERROR_INPUT, "an image has one to three sizes, such as [64,64]");
    for (unsigned i = 0; i < arg->dimensions; i++)
        if (!parse_size(extents[i], &arg->extent[i], error))
            return false;
    g_autofree char *product = g_strjoinv("*", extents);
    return parse_count(product, &arg->count, error);
}

static bool parse_memory(Arg *arg, const char *size, char **words, GError **error)
{
    if (is_word(words[0], "image"))
        return parse_image(arg, size, error) && parse_fill(arg, words + 1, error);
    arg->kind = is_word(words[0], "local") && !words[1] ? ARG_LOCAL : ARG_BUFFER;
    return parse_count(size, &arg->count, error) &&
           (arg->kind == ARG_LOCAL || parse_fill(arg, words, error));
}

static bool parse_scalar(Arg *arg, char **words, GError **error)
{
    const guint given = g_strv_length(words);
    if (given == 1 && (is_word(words[0], "trips") || is_word(words[0], "items"))) {
        arg->fill = is_word(words[0], "trips") ? FILL_TRIPS : FILL_ITEMS;
        return (arg->lanes == 1 && arg->type->kind != NUMBER_REAL && arg->type->size >= 4) ||
               fail(error, ERROR_INPUT, "%s needs the type int, uint, long or ulong", words[0]);
    }
    if (given != 1 && given != arg->lanes)
        return fail(error, ERROR_INPUT,
                    "a scalar takes one value, or one for each lane; a buffer is written "
                    "NAME TYPE[COUNT] ...");
    return parse_values(arg, words, error);
}

static bool parse_sampler(Arg *arg, char *const *words, GError **error)
{
    static const char *const edges[] = {"edge", "clamp", "repeat", "mirror", NULL};
    arg->kind = ARG_SAMPLER;
    for (; *words; words++) {
        const int edge = text_index(edges, *words);
        if (edge >= 0)
            arg->sampler.edge = (unsigned)edge;
        else if (is_word(*words, "normalized"))
            arg->sampler.normalized = true;
        else if (is_word(*words, "linear"))
            arg->sampler.linear = true;
        else if (!is_word(*words, "nearest"))
            return fail(
                error, ERROR_INPUT,
                "'%s' is not one of nearest, linear, normalized, edge, clamp, repeat, mirror",
                *words);
    }
    return arg->sampler.edge < EDGE_REPEAT || arg->sampler.normalized ||
           fail(error, ERROR_INPUT, "repeat and mirror need normalized coordinates");
}

static bool parse_line(Arg *arg, const char *text, GError **error)
{
    const char *open = strchr(text, '[');
    const char *close = open ? strchr(open, ']') : NULL;
    g_autofree char *lead = g_strndup(text, open ? (size_t)(open - text) : strlen(text));
    g_auto(GStrv) words = value_words(lead);
    if (!words[0] || !words[1] || !is_identifier(words[0]) || (open && (!close || words[2])))
        return fail(error, ERROR_INPUT, "expected NAME TYPE VALUE or NAME TYPE[COUNT] ...");

    arg->name = g_strdup(words[0]);
    if (!open && is_word(words[1], "sampler_t"))
        return parse_sampler(arg, words + 2, error);
    arg->type = type_parse(words[1], &arg->lanes);
    if (!arg->type)
        return fail(error, ERROR_INPUT,
                    "'%s' is not an OpenCL type such as float, uint or int4; give an array of "
                    "structs as an array of what they hold",
                    words[1]);
    if (!open)
        return parse_scalar(arg, words + 2, error);
    g_autofree char *size = g_strndup(open + 1, (size_t)(close - open - 1));
    g_auto(GStrv) rest = value_words(close + 1);
    return parse_memory(arg, size, rest, error);
}

Arg *arg_parse(const char *text, GError **error)
{
    g_autoptr(Arg) arg = g_new0(Arg, 1);
    arg->values = g_byte_array_new();
    arg->count.factor = 1;
    return parse_line(arg, text, error) ? g_steal_pointer(&arg) : NULL;
}

void arg_free(Arg *arg)
{
    g_free(arg->name);
    g_byte_array_unref(arg->values);
    g_free(arg);
}

size_t arg_bytes(const Arg *arg, size_t items, size_t group)
{
    if (arg->kind == ARG_SAMPLER)
        return 0;
    gsize bytes = arg->type->size * type_stride(arg->lanes);
    const bool fits = g_size_checked_mul(&bytes, bytes, arg->count.factor) &&
                      g_size_checked_mul(&bytes, bytes, arg->count.per_item ? items : 1) &&
                      g_size_checked_mul(&bytes, bytes, arg->count.per_group ? group : 1);
    return fits ? bytes : SIZE_MAX;
}
