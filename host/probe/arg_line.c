#include "probe/arg_line.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "probe/struct_value.h"
#include "probe/values.h"

bool arg_position(const Launch *launch, const char *name, guint *position, GError **error)
{
    const int found = launch_find_arg(launch, name);
    *position = (guint)found;
    return found >= 0 || fail(error, ERROR_INPUT, "there is no arg line named '%s'", name);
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

static bool parse_sequence(Arg *arg, char **words, GError **error)
{
    arg->fill = FILL_SEQUENCE;
    if (g_strv_length(words) != 2)
        return fail(error, ERROR_INPUT, "sequence takes two numbers, START and STEP");
    /* Unsigned values may count down too. */
    const ScalarType *step =
        type_parse(arg->type->kind == NUMBER_REAL ? "double" : "long", &(unsigned){});
    return parse_values(arg->type, (char *[]){words[0], NULL}, arg->values, error) &&
           parse_values(step, words + 1, arg->values, error);
}

static bool parse_fill(Arg *arg, const char *text, const Launch *launch, GError **error)
{
    if (skip_word(&text, "file")) {
        arg->fill = FILL_FILE;
        arg->file = parse_path(text, launch->path, error);
        return arg->file != NULL;
    }
    g_auto(GStrv) words = value_words(text);
    if (is_word(words[0], "random"))
        return parse_random(arg, words + 1, error);
    if (is_word(words[0], "sequence"))
        return parse_sequence(arg, words + 1, error);
    if (is_word(words[0], "values") && words[1])
        return parse_values(arg->type, words + 1, arg->values, error);
    arg->fill = FILL_OUTPUT;
    return (is_word(words[0], "output") && !words[1]) ||
           fail(error, ERROR_INPUT,
                "after the size comes %s'random LO HI', 'values V...', 'sequence START STEP', "
                "'file PATH'%s",
                arg->kind == ARG_IMAGE ? "'image', perhaps a format such as 'bgra unorm_int8', and "
                                       : "",
                arg->kind == ARG_IMAGE ? " or 'output'"
                                       : ", 'output', 'local', 'within OTHER BYTES' or 'image'");
}

/* Moves *text past the words that describe the image. */
static void parse_image_words(Image *image, const char **text)
{
    for (;;) {
        g_autofree char *word = g_strndup(*text, strcspn(*text, " "));
        if (image->layout == IMAGE_PLAIN && (is_word(word, "array") || is_word(word, "buffer")))
            image->layout = is_word(word, "array") ? IMAGE_ARRAY : IMAGE_BUFFER;
        else if (!image_format_take_word(&image->format, word))
            return;
        skip_word(text, word);
    }
}

static bool parse_image(Arg *arg, const char *size, const char **text, GError **error)
{
    arg->kind = ARG_IMAGE;
    Image *image = &arg->image;
    g_auto(GStrv) extents = g_strsplit(size, ",", -1);
    *image = (Image){.dimensions = g_strv_length(extents), .extent = {1, 1, 1}};
    parse_image_words(image, text);
    if (image->dimensions < 1 || image->dimensions > 3)
        return fail(error, ERROR_INPUT, "an image has one to three sizes, such as [64,64]");
    if (image->layout != IMAGE_PLAIN && (image->layout == IMAGE_BUFFER) != (image->dimensions == 1))
        return fail(error, ERROR_INPUT,
                    "an image buffer has one size, and an array two or three, its layers last");
    for (unsigned i = 0; i < image->dimensions; i++)
        if (!parse_size(extents[i], &image->extent[i], error))
            return false;
    g_autofree char *product = g_strjoinv("*", extents);
    return parse_count(product, &arg->count, error) &&
           image_format_finish(&image->format, arg->type, arg->lanes, error);
}

/* Sets arg->other to the earlier argument with this name, or to the one that it is the same as. */
static bool find_other(Arg *arg, const char *name, const Launch *launch, GError **error)
{
    const int position = launch_find_arg(launch, name);
    if (g_str_equal(name, arg->name))
        return fail(error, ERROR_INPUT, "'%s' names itself; expected an earlier buffer", name);
    if (position < 0)
        return fail(error, ERROR_INPUT, "expected an earlier buffer, but no line above is '%s'",
                    name);
    const Arg *other = launch_arg(launch, (guint)position);
    arg->other = other->kind == ARG_SAME ? other->other : (guint)position;
    return true;
}

static bool parse_same(Arg *arg, char **words, const Launch *launch, GError **error)
{
    arg->kind = ARG_SAME;
    if (g_strv_length(words) != 1)
        return fail(error, ERROR_INPUT, "expected NAME same OTHER");
    if (!find_other(arg, words[0], launch, error))
        return false;
    const Arg *other = launch_arg(launch, arg->other);
    return arg_owns_memory(other) || other->kind == ARG_SUB_BUFFER ||
           fail(error, ERROR_INPUT, "same needs a buffer or an image, and '%s' is neither",
                words[0]);
}

static bool parse_within(Arg *arg, const char *text, const Launch *launch, GError **error)
{
    arg->kind = ARG_SUB_BUFFER;
    g_auto(GStrv) words = value_words(text);
    if (g_strv_length(words) != 2 ||
        !(g_str_equal(words[1], "0") || parse_size(words[1], &arg->offset, NULL)))
        return fail(error, ERROR_INPUT, "expected within OTHER BYTES, where BYTES is the offset");
    return find_other(arg, words[0], launch, error) &&
           (launch_arg(launch, arg->other)->kind == ARG_BUFFER ||
            fail(error, ERROR_INPUT, "within needs a whole buffer, and '%s' is none", words[0]));
}

static bool parse_memory(Arg *arg, const char *size, const char *text, const Launch *launch,
                         GError **error)
{
    if (skip_word(&text, "image"))
        return parse_image(arg, size, &text, error) && parse_fill(arg, text, launch, error);
    arg->kind = ARG_BUFFER;
    if (skip_word(&text, "same") || skip_word(&text, "null"))
        return fail(error, ERROR_INPUT,
                    "same and null take no type or size: expected NAME same OTHER, or NAME null");
    const char *path = text;
    if (!size[strspn(size, " ")] && skip_word(&path, "file"))
        arg->count.factor = 0; /* the file says */
    else if (!parse_count(size, &arg->count, error))
        return false;
    if (skip_word(&text, "within"))
        return parse_within(arg, text, launch, error);
    if (!is_word(text + strspn(text, " "), "local"))
        return parse_fill(arg, text, launch, error);
    arg->kind = ARG_LOCAL;
    return true;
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
    return parse_values(arg->type, words, arg->values, error);
}

static bool parse_sampler(Arg *arg, char *const *words, GError **error)
{
    static const char *const edges[] = {"edge", "clamp", "repeat", "mirror", "none", NULL};
    static const cl_addressing_mode modes[] = {CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                               CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT,
                                               CL_ADDRESS_NONE};
    arg->kind = ARG_SAMPLER;
    Sampler *sampler = &arg->sampler;
    *sampler = (Sampler){false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST};
    for (; *words; words++) {
        const int edge = text_index(edges, *words);
        if (edge >= 0)
            sampler->addressing = modes[edge];
        else if (is_word(*words, "normalized"))
            sampler->normalized = true;
        else if (is_word(*words, "linear"))
            sampler->filter = CL_FILTER_LINEAR;
        else if (!is_word(*words, "nearest"))
            return fail(error, ERROR_INPUT,
                        "'%s' is not one of nearest, linear, normalized, edge, clamp, repeat, "
                        "mirror, none",
                        *words);
    }
    const bool wraps = sampler->addressing == CL_ADDRESS_REPEAT ||
                       sampler->addressing == CL_ADDRESS_MIRRORED_REPEAT;
    return !wraps || sampler->normalized ||
           fail(error, ERROR_INPUT, "repeat and mirror need normalized coordinates");
}

static const char LINE_FORM[] = "expected NAME TYPE VALUE or NAME TYPE[COUNT] ...";

static bool parse_without_size(Arg *arg, const char *text, const Launch *launch, GError **error)
{
    g_auto(GStrv) words = value_words(text);
    if (!words[0])
        return fail(error, ERROR_INPUT, LINE_FORM);
    if (is_word(words[0], "sampler_t"))
        return parse_sampler(arg, words + 1, error);
    if (is_word(words[0], "same"))
        return parse_same(arg, words + 1, launch, error);
    if (!is_word(words[0], "null"))
        return parse_type(words[0], &arg->type, &arg->lanes, error) &&
               parse_scalar(arg, words + 1, error);
    arg->kind = ARG_NULL;
    return !words[1] || fail(error, ERROR_INPUT, "nothing follows null");
}

static bool parse_line(Arg *arg, const char *text, const Launch *launch, GError **error)
{
    arg->name = g_strndup(text, strcspn(text, " ,"));
    if (!is_identifier(arg->name))
        return fail(error, ERROR_INPUT, LINE_FORM);
    text += strlen(arg->name);
    text += strspn(text, " ,");
    if (skip_word(&text, "struct"))
        return parse_struct(arg, text, error);
    if (skip_word(&text, "bytes"))
        return parse_bytes(arg, text, error);

    const char *open = strchr(text, '[');
    if (!open)
        return parse_without_size(arg, text, launch, error);
    const char *close = strchr(open, ']');
    g_autofree char *type = g_strchomp(g_strndup(text, (size_t)(open - text)));
    if (!close || !is_identifier(type))
        return fail(error, ERROR_INPUT, LINE_FORM);
    g_autofree char *size = g_strndup(open + 1, (size_t)(close - open - 1));
    return parse_type(type, &arg->type, &arg->lanes, error) &&
           parse_memory(arg, size, close + 1 + strspn(close + 1, " ,"), launch, error);
}

/* Whether the line looks copied from the kernel's parameters. */
static bool is_declaration(const char *text)
{
    g_auto(GStrv) words = text_words(text, " *[");
    const bool type_first = words[0] && words[1] && type_parse(words[0], &(unsigned){}) &&
                            !type_parse(words[1], &(unsigned){});
    return type_first ||
           g_regex_match_simple("^(\\w+ +)?(_*(global|constant|const|unsigned) +[a-z]|\\w+ *[*=])",
                                text, G_REGEX_RAW, 0);
}

Arg *arg_parse(const char *text, const Launch *launch, GError **error)
{
    g_autoptr(Arg) arg = arg_new();
    if (parse_line(arg, text, launch, error))
        return g_steal_pointer(&arg);
    if (is_declaration(text)) {
        g_clear_error(error);
        fail(error, ERROR_INPUT,
             "an arg line is not written as in C: it has the name, the type and the contents, as "
             "in 'n uint 64' or 'in float[64] random 0 1'");
    }
    return NULL;
}
