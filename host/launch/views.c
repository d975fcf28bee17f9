#include "launch/views.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/text.h"

/* A real's last byte holds its sign and the top of its exponent. These are the values of the latter
 * for numbers within about 2^-40 and 2^40; a byte of a mantissa has them only now and then. */
static const struct {
    const char *name;
    size_t size;
    guint8 lowest, highest;
} reals[] = {{"float", 4, 0x2B, 0x53}, {"double", 8, 0x3D, 0x42}};

enum { UNLIKE_ONE_IN = 16 }; /* with random mantissas it is about one in two */

static size_t size_of(const StructField *field)
{
    return field->count * field->type->size * type_stride(field->lanes);
}

Block *view_copy(Values values)
{
    Block *block = block_new(values.size);
    memcpy(block->data, values.block->data + values.offset, values.size);
    return block;
}

Block *view_field(Values values, const StructField *field)
{
    const size_t record = values.arg->record_size, count = values.size / record;
    const size_t size = size_of(field);
    Block *block = block_new(count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(block->data + i * size,
               values.block->data + values.offset + i * record + field->offset, size);
    return block;
}

Block *view_without_fields(Values values)
{
    const Arg *arg = values.arg;
    Block *block = view_copy(values);
    for (size_t i = 0; i < values.size / arg->record_size; i++) {
        for (guint f = 0; f < arg->fields->len; f++) {
            const StructField *field = &g_array_index(arg->fields, StructField, f);
            memset(block->data + i * arg->record_size + field->offset, 0, size_of(field));
        }
    }
    return block;
}

static int by_value(const void *first, const void *second, void *data)
{
    const ScalarType *type = ((const Values *)data)->arg->type;
    const long double a = type_load(type, first), b = type_load(type, second);
    return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);
}

Block *view_sorted(Values values)
{
    const size_t scalar = values.arg->type->size;
    Block *block = view_copy(values);
    g_qsort_with_data(block->data, (gint)MIN(values.size / scalar, G_MAXINT), scalar, by_value,
                      &values);
    return block;
}

char *view_unmatched(Values own, Values expected)
{
    const ScalarType *type = own.arg->type;
    size_t at[2] = {}, counts[2] = {};
    long double examples[2] = {};
    while (at[0] < own.size || at[1] < own.size) {
        const guint8 *places[] = {own.block->data + at[0], expected.block->data + at[1]};
        const int order = at[0] == own.size   ? 1
                          : at[1] == own.size ? -1
                                              : by_value(places[0], places[1], &own);
        const int side = order > 0;
        if (order != 0 && counts[side]++ == 0)
            examples[side] = type_load(type, places[side]);
        at[0] += order <= 0 ? type->size : 0;
        at[1] += order >= 0 ? type->size : 0;
    }
    return g_strdup_printf(
        "it has %zu value%s that the application did not get, such as %.9Lg, and lacks %.9Lg",
        counts[0], plural((guint)counts[0]), examples[0], examples[1]);
}

guint64 view_unordered_hash(Values values, size_t element)
{
    guint64 sum = 0;
    for (size_t at = 0; at + element <= values.size; at += element)
        sum += XXH3_64bits(values.block->data + values.offset + at, element);
    return sum;
}

/* As a real, such an integer is a subnormal, or a NaN that no arithmetic gives. */
static bool is_small_integer(const guint8 *bytes, size_t size)
{
    union {
        gint32 narrow;
        gint64 wide;
    } bits = {.wide = 0};
    memcpy(&bits, bytes, size);
    const bool is_float = size == sizeof(float);
    const gint64 number = is_float ? bits.narrow : bits.wide;
    const gint64 limit = (gint64)1 << ((is_float ? FLT_MANT_DIG : DBL_MANT_DIG) - 1);
    return number != 0 && number > -limit / 2 && number < limit;
}

bool view_may_be_integers(Values a, Values b)
{
    const size_t size = a.arg->type->size;
    if (a.arg->type->kind != NUMBER_REAL || size < sizeof(float))
        return false;
    for (size_t at = 0; at + size <= a.size; at += size) {
        const guint8 *one = a.block->data + a.offset + at, *two = b.block->data + b.offset + at;
        if (memcmp(one, two, size) != 0 &&
            (is_small_integer(one, size) || is_small_integer(two, size)))
            return true;
    }
    return false;
}

static bool looks_like(size_t real, guint8 byte)
{
    return (byte & 0x7F) >= reals[real].lowest && (byte & 0x7F) <= reals[real].highest;
}

/* In a picture that happens to be that grey, a word's other bytes look the same as its last. */
static bool holds(size_t real, Values a, Values b)
{
    const size_t size = reals[real].size;
    size_t differing = 0, unlike = 0;
    for (size_t at = 0; at + size <= a.size; at += size) {
        const guint8 *one = a.block->data + a.offset + at, *two = b.block->data + b.offset + at;
        if (memcmp(one, two, size) == 0)
            continue;
        if (!looks_like(real, one[size - 1]) && !looks_like(real, two[size - 1]))
            return false;
        differing++;
        unlike += !looks_like(real, two[1]) && !looks_like(real, two[2]);
    }
    return a.size % size == 0 && unlike > differing / UNLIKE_ONE_IN;
}

const char *view_hidden_reals(Values a, Values b)
{
    if (a.arg->kind == ARG_IMAGE || a.arg->type->size != 1 || a.arg->lanes != 1)
        return NULL;
    for (size_t real = 0; real < G_N_ELEMENTS(reals); real++)
        if (holds(real, a, b))
            return reals[real].name;
    return NULL;
}

bool view_may_be_pixels(Values a, Values b, size_t size)
{
    int alpha = -1;
    for (size_t at = 0; at + size <= a.size; at += size) {
        const guint8 *one = a.block->data + a.offset + at, *two = b.block->data + b.offset + at;
        if (memcmp(one, two, size) == 0)
            continue;
        if (alpha >= 0 && alpha != two[size - 1])
            return false;
        alpha = two[size - 1];
    }
    return true;
}
