#include "capture/values.h"

#include <math.h>

#include "launch/types.h"

enum { LAYOUT_LIMIT = 4096 }; /* characters; a buffer with a longer one is compared as bytes */

/* With the fewest digits that read back as the same bits. */
static bool append_scalar(GString *text, const ScalarType *type, const guint8 *place)
{
    const long double value = type_load(type, place);
    for (int digits = 6; digits <= DBL_DECIMAL_DIG && isfinite(value); digits++) {
        g_autofree char *word = type->kind == NUMBER_REAL ? g_strdup_printf("%.*Lg", digits, value)
                                                          : g_strdup_printf("%.0Lf", value);
        guint64 again = 0;
        if (type_parse_value(type, word, &again) && memcmp(&again, place, type->size) == 0) {
            g_string_append_printf(text, " %s", word);
            return true;
        }
    }
    return false;
}

static bool append_numbers(GString *text, const char *number, size_t count, const guint8 *bytes)
{
    unsigned lanes = 0;
    const ScalarType *type = type_parse(number, &lanes);
    for (size_t i = 0; type && i < count * type_stride(lanes); i++)
        if (i % type_stride(lanes) < lanes && !append_scalar(text, type, bytes + i * type->size))
            return false;
    return type;
}

static gint64 round_up(gint64 offset, gint64 alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* Returns the struct's alignment, or 0 when its layout is not C's own or a value has no words. */
static gint64 append_struct(GString *text, const SourceType *type, const guint8 *bytes)
{
    gint64 end = 0, alignment = 1;
    g_string_append(text, "struct {");
    for (guint i = 0; i < type->fields->len; i++) {
        const SourceType *field = type->fields->pdata[i];
        gint64 own = field->size;
        g_string_append_printf(text, "%s%s ", i ? "; " : "", field->name);
        if (field->kind == TYPE_STRUCT && field->rank == 0) {
            own = append_struct(text, field, bytes + field->offset);
        } else if (field->kind == TYPE_NUMBER) {
            g_string_append(text, field->number);
            if (field->rank > 0)
                g_string_append_printf(text, "[%" G_GINT64_FORMAT "]", field->count);
            if (!append_numbers(text, field->number, (size_t)field->count, bytes + field->offset))
                return 0;
        } else {
            return 0;
        }
        if (own == 0 || !*field->name || field->offset != round_up(end, own))
            return 0;
        end = field->offset + field->size * field->count;
        alignment = MAX(alignment, own);
    }
    g_string_append_c(text, '}');
    return end > 0 && round_up(end, alignment) == type->size ? alignment : 0;
}

char *value_words_of(const guint8 *bytes, size_t size, const char *number, const SourceType *type)
{
    unsigned lanes = 0;
    const ScalarType *scalar = number ? type_parse(number, &lanes) : NULL;
    GString *text = g_string_new(scalar ? number : "");
    if (scalar ? scalar->size * type_stride(lanes) == size && append_numbers(text, number, 1, bytes)
               : type && type->kind == TYPE_STRUCT && (size_t)type->size == size &&
                     append_struct(text, type, bytes))
        return g_string_free(text, FALSE);
    g_string_assign(text, "bytes");
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(text, "%s%02x", i % 4 ? "" : " ", bytes[i]);
    return g_string_free(text, FALSE);
}

static void append_fields(GString *text, const SourceType *type, gint64 start)
{
    for (guint i = 0; i < type->fields->len; i++) {
        const SourceType *field = type->fields->pdata[i];
        const gint64 offset = start + field->offset;
        if (field->kind == TYPE_STRUCT) {
            for (gint64 each = 0; each < field->count && text->len <= LAYOUT_LIMIT; each++)
                append_fields(text, field, offset + each * field->size);
            continue;
        }
        const bool number = field->kind == TYPE_NUMBER;
        const gint64 count = field->count * (number ? 1 : field->size);
        g_string_append_printf(text, " %s", number ? field->number : "uchar");
        if (count != 1)
            g_string_append_printf(text, "[%" G_GINT64_FORMAT "]", count);
        g_string_append_printf(text, "@%" G_GINT64_FORMAT, offset);
    }
}

char *layout_words_of(const SourceType *type)
{
    if (type->kind != TYPE_STRUCT || type->size == 0 || type->fields->len == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT, type->size);
    append_fields(text, type, 0);
    return g_string_free(text, text->len > LAYOUT_LIMIT || strstr(text->str, "[0]"));
}
