#include "probe/struct_value.h"

#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "probe/values.h"

/* Devices take a kilobyte or a few of arguments in all. */
enum { STRUCT_LIMIT = 64 << 10, NESTING_LIMIT = 16 };

static const char FIELD_FORM[] =
    "expected struct {NAME TYPE VALUE; NAME TYPE[COUNT] VALUE...; NAME struct {...}}";

/* A value while it is being laid out, in the bytes and fields of an Arg. */
typedef struct {
    Arg *arg;
    size_t alignment;
} Layout;

static void pad_to(GByteArray *bytes, size_t alignment)
{
    while (bytes->len % alignment != 0)
        g_byte_array_append(bytes, (const guint8[]){}, 1);
}

/* Reads "TYPE VALUE..." or "TYPE[COUNT] VALUE...". */
static bool read_numbers(Layout *member, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", -1);
    const bool is_array = g_strv_length(parts) == 3;
    g_autofree char *flat = is_array ? g_strjoin(" ", parts[0], parts[2], NULL) : g_strdup(text);
    g_auto(GStrv) words = value_words(flat);
    StructField field = {.count = 1};
    if (!words[0] || !words[1])
        return fail(error, ERROR_INPUT, FIELD_FORM);
    g_autoptr(GByteArray) given = g_byte_array_new();
    if (!parse_type(words[0], &field.type, &field.lanes, error) ||
        (is_array && !parse_size(parts[1], &field.count, error)) ||
        !parse_values(field.type, words + 1, given, error))
        return false;

    const size_t scalar = field.type->size, scalars = field.count * field.lanes;
    member->alignment = scalar * type_stride(field.lanes);
    if (field.count > STRUCT_LIMIT / member->alignment)
        return fail(error, ERROR_INPUT, "a struct has at most %d bytes", STRUCT_LIMIT);
    if (given->len != scalar && given->len != scalars * scalar)
        return fail(error, ERROR_INPUT, "expected one value or %zu, not %zu", scalars,
                    given->len / scalar);
    for (size_t i = 0; i < scalars; i++) {
        g_byte_array_append(member->arg->values, given->data + i * scalar % given->len,
                            (guint)scalar);
        if ((i + 1) % field.lanes == 0)
            pad_to(member->arg->values, member->alignment);
    }
    g_array_append_val(member->arg->fields, field);
    return true;
}

static void append_member(Layout *whole, const Layout *member, bool packed)
{
    const size_t alignment = packed ? 1 : member->alignment;
    GByteArray *bytes = whole->arg->values;
    whole->alignment = MAX(whole->alignment, alignment);
    pad_to(bytes, alignment);
    for (guint i = 0; i < member->arg->fields->len; i++) {
        StructField field = g_array_index(member->arg->fields, StructField, i);
        field.offset += bytes->len;
        g_array_append_val(whole->arg->fields, field);
    }
    g_byte_array_append(bytes, member->arg->values->data, member->arg->values->len);
}

static bool read_struct(Layout *whole, const char **at, int depth, GError **error);

static bool read_member(Layout *member, const char **at, int depth, GError **error)
{
    g_autofree char *name = g_strndup(*at, strcspn(*at, " ;}"));
    *at += strlen(name);
    if (!is_identifier(name) || type_parse(name, &(unsigned){}))
        return fail(error, ERROR_INPUT, "'%s' is not a field's name; %s", name, FIELD_FORM);
    if (skip_word(at, "struct"))
        return read_struct(member, at, depth + 1, error);

    g_autofree char *numbers = g_strndup(*at, strcspn(*at, ";}"));
    *at += strlen(numbers);
    const bool read = read_numbers(member, numbers, error);
    if (!read)
        g_prefix_error(error, "field '%s': ", name);
    return read;
}

static bool read_struct(Layout *whole, const char **at, int depth, GError **error)
{
    const bool packed = skip_word(at, "packed");
    if (**at != '{')
        return fail(error, ERROR_INPUT, FIELD_FORM);
    if (depth > NESTING_LIMIT)
        return fail(error, ERROR_INPUT, "structs nest at most %d deep", NESTING_LIMIT);
    (*at)++;
    while (*(*at += strspn(*at, " ;")) != '}') {
        if (!**at)
            return fail(error, ERROR_INPUT, "the struct lacks its closing }");
        g_autoptr(Arg) value = arg_new();
        Layout member = {value, 1};
        if (!read_member(&member, at, depth, error))
            return false;
        append_member(whole, &member, packed);
        if (whole->arg->values->len > STRUCT_LIMIT)
            return fail(error, ERROR_INPUT, "a struct has at most %d bytes", STRUCT_LIMIT);
    }
    (*at)++;
    pad_to(whole->arg->values, whole->alignment);
    return whole->arg->values->len > 0 || fail(error, ERROR_INPUT, FIELD_FORM);
}

static bool become_struct(Arg *arg)
{
    arg->kind = ARG_STRUCT;
    arg->type = type_parse("uchar", &arg->lanes);
    arg->count.factor = arg->values->len;
    return true;
}

bool parse_struct(Arg *arg, const char *text, GError **error)
{
    if (!read_struct(&(Layout){arg, 1}, &text, 0, error))
        return false;
    return text[strspn(text, " ;")]
               ? fail(error, ERROR_INPUT, "'%s' follows the struct's end", text)
               : become_struct(arg);
}

bool parse_bytes(Arg *arg, const char *text, GError **error)
{
    g_auto(GStrv) words = value_words(text);
    for (char **word = words; *word; word++) {
        for (const char *at = *word; *at; at += 2) {
            const int high = g_ascii_xdigit_value(at[0]), low = g_ascii_xdigit_value(at[1]);
            if (high < 0 || low < 0)
                return fail(error, ERROR_INPUT,
                            "'%s' is not bytes: give two hexadecimal digits for each, in the order "
                            "of memory and without 0x",
                            *word);
            g_byte_array_append(arg->values, (const guint8[]){(guint8)(high * 16 + low)}, 1);
        }
    }
    return words[0] ? become_struct(arg)
                    : fail(error, ERROR_INPUT, "expected bytes and hexadecimal digits");
}

static bool parse_placed_field(Arg *arg, const char *word, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\w+)(?:\\[(\\d{1,9})\\])?@(\\d{1,9})$", word, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return fail(error, ERROR_INPUT, "expected TYPE@OFFSET or TYPE[COUNT]@OFFSET, not '%s'",
                    word);
    StructField field = {.offset = g_ascii_strtoull(parts[3], NULL, 10), .count = 1};
    if (!parse_type(parts[1], &field.type, &field.lanes, error) ||
        (*parts[2] && !parse_size(parts[2], &field.count, error)))
        return false;
    g_array_append_val(arg->fields, field);
    return field.offset + field.count * field.type->size * type_stride(field.lanes) <=
               arg->record_size ||
           fail(error, ERROR_INPUT, "'%s' does not lie within %zu bytes", word, arg->record_size);
}

bool parse_layout(Arg *arg, char *const *words, GError **error)
{
    if (arg->kind != ARG_BUFFER || arg->record_size || !words[0] || !words[1])
        return fail(error, ERROR_INPUT,
                    "expected a buffer, once, then its structs' size and fields");
    bool valid = parse_size(words[0], &arg->record_size, error);
    while (valid && *++words)
        valid = parse_placed_field(arg, *words, error);
    return valid;
}
