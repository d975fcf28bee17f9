#include "launch/types.h"

#include <CL/cl_half.h>
#include <errno.h>
#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

static const ScalarType types[] = {
    {"char", 1, NUMBER_SIGNED, 0, 0},
    {"uchar", 1, NUMBER_UNSIGNED, 0, 0},
    {"short", 2, NUMBER_SIGNED, 0, 0},
    {"ushort", 2, NUMBER_UNSIGNED, 0, 0},
    {"int", 4, NUMBER_SIGNED, 0, 0},
    {"uint", 4, NUMBER_UNSIGNED, 0, 0},
    {"long", 8, NUMBER_SIGNED, 0, 0},
    {"ulong", 8, NUMBER_UNSIGNED, 0, 0},
    {"half", 2, NUMBER_REAL, 1.0 / 1024, 1e-2},
    {"float", 4, NUMBER_REAL, FLT_EPSILON, 1e-4},
    {"double", 8, NUMBER_REAL, DBL_EPSILON, 1e-9},
};

typedef union {
    guint8 u8;
    guint16 u16;
    guint32 u32;
    guint64 u64;
    float f32;
    double f64;
} Bits;

const ScalarType *type_parse(const char *name, unsigned *lanes)
{
    static const char *const suffixes[] = {"", "2", "3", "4", "8", "16", NULL};
    static const unsigned widths[] = {1, 2, 3, 4, 8, 16};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        const size_t length = strlen(types[i].name);
        if (g_ascii_strncasecmp(name, types[i].name, length) != 0)
            continue;
        const int suffix = text_index(suffixes, name + length);
        if (suffix >= 0) {
            *lanes = widths[suffix];
            return &types[i];
        }
    }
    return NULL;
}

const ScalarType *type_of_parameter(const char *spelling, unsigned *lanes)
{
    g_autofree char *name = g_strndup(spelling, strcspn(spelling, "* "));
    const ScalarType *type = type_parse(name, lanes);
    return type && g_str_has_prefix(name, type->name) ? type : NULL;
}

char *type_name(const ScalarType *type, unsigned lanes)
{
    return lanes > 1 ? g_strdup_printf("%s%u", type->name, lanes) : g_strdup(type->name);
}

bool types_are_alike(const ScalarType *one, const ScalarType *other)
{
    return one->size == other->size && (one->kind == NUMBER_REAL) == (other->kind == NUMBER_REAL);
}

unsigned type_stride(unsigned lanes)
{
    return lanes == 3 ? 4 : lanes;
}

/* cl_half_to_float() shifts a set sign bit out of an int. */
static float half_value(cl_half bits)
{
    const float size = cl_half_to_float(bits & 0x7FFF);
    return bits & 0x8000 ? -size : size;
}

long double type_load(const ScalarType *type, const void *place)
{
    Bits bits;
    memcpy(&bits, place, type->size);
    const bool real = type->kind == NUMBER_REAL;
    const bool is_signed = type->kind == NUMBER_SIGNED;
    switch (type->size) {
    case 1:
        return is_signed ? (long double)(gint8)bits.u8 : bits.u8;
    case 2:
        return real ? half_value(bits.u16) : is_signed ? (long double)(gint16)bits.u16 : bits.u16;
    case 4:
        return real ? bits.f32 : is_signed ? (long double)(gint32)bits.u32 : bits.u32;
    default:
        return real ? bits.f64 : is_signed ? (long double)(gint64)bits.u64 : (long double)bits.u64;
    }
}

void type_store(const ScalarType *type, long double value, void *place)
{
    const bool real = type->kind == NUMBER_REAL;
    const guint64 whole = real ? 0 : value < 0 ? (guint64)(gint64)value : (guint64)value;
    Bits bits;
    if (type->size == 1)
        bits.u8 = (guint8)whole;
    else if (type->size == 2)
        bits.u16 = real ? cl_half_from_double((double)value, CL_HALF_RTE) : (guint16)whole;
    else if (type->size == 4 && real)
        bits.f32 = (float)value;
    else if (type->size == 4)
        bits.u32 = (guint32)whole;
    else if (real)
        bits.f64 = (double)value;
    else
        bits.u64 = whole;
    memcpy(place, &bits, type->size);
}

bool type_parse_value(const ScalarType *type, const char *word, void *place)
{
    char *end = NULL;
    long double value = 0;
    const int base = strpbrk(word, "xX") ? 16 : 10;
    errno = 0;
    if (type->kind == NUMBER_REAL)
        value = g_ascii_strtod(word, &end);
    else if (word[0] == '-')
        value = (long double)g_ascii_strtoll(word, &end, (guint)base);
    else
        value = (long double)g_ascii_strtoull(word, &end, (guint)base);
    /* Kernel authors write literals as in C: 0.5f, 7u, 1UL. */
    const char *suffixes = type->kind == NUMBER_REAL ? "fFhH" : "uUlL";
    if (end == word || errno != 0 || end[strspn(end, suffixes)] != '\0')
        return false;

    type_store(type, value, place);
    const long double stored = type_load(type, place);
    return type->kind == NUMBER_REAL ? isfinite(stored) == isfinite(value) : stored == value;
}
