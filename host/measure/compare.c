#include "measure/compare.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

static const double GATHERED_ROUNDING_LIMIT = 0.05;
/* A long sum that cancels leaves this many roundings of the buffer's usual size in a value near
 * zero. */
static const double ROUNDINGS_NEAR_ZERO = 256;
static const double LOOKS_LIKE_ROUNDING = 0.01;
enum { MAGNITUDE_SAMPLES = 1024 };

double compare_tolerance(const ScalarType *type, double asked, size_t trips)
{
    if (asked >= 0)
        return asked;
    return type->tolerance + MIN((double)trips * type->epsilon, GATHERED_ROUNDING_LIMIT);
}

/* The fourth lane of a vector of three holds whatever the compiler likes. */
static bool is_padding(const Arg *arg, size_t offset)
{
    return arg->lanes == 3 && offset / arg->type->size % 4 == 3;
}

static bool is_untouched(const Contents *contents, const guint8 *after, size_t offset)
{
    return memcmp(after + offset, contents->before + offset, contents->arg->type->size) == 0;
}

/* The geometric mean of what was written, which a few huge values cannot inflate. */
static double usual_magnitude(const Contents *contents, const guint8 *after)
{
    const ScalarType *type = contents->arg->type;
    double sum = 0, count = 0;
    for (size_t at = 0; at < contents->size && count < MAGNITUDE_SAMPLES; at += type->size) {
        const double value = fabs((double)type_load(type, after + at));
        if (isnormal(value) && !is_untouched(contents, after, at) &&
            !is_padding(contents->arg, at)) {
            sum += log(value);
            count++;
        }
    }
    return count > 0 ? exp(sum / count) : 0;
}

static bool agree(long double a, long double b, double tolerance, double floor)
{
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabsl(a - b) <= tolerance * fmaxl(fabsl(a), fabsl(b)) + floor;
}

static char *describe_value(const Contents *contents, const guint8 *after, size_t offset)
{
    const ScalarType *type = contents->arg->type;
    if (contents->arg->fill == FILL_OUTPUT && is_untouched(contents, after, offset))
        return g_strdup("nothing");
    const int digits = type->kind != NUMBER_REAL ? 20 : type->size == 8 ? 17 : 9;
    return g_strdup_printf("%.*Lg", digits, type_load(type, after + offset));
}

static bool report_difference(const Contents *contents, const guint8 *const after[2],
                              const char *const names[2], size_t offset, GError **error)
{
    const Arg *arg = contents->arg;
    const size_t scalar = offset / arg->type->size;
    const unsigned stride = type_stride(arg->lanes);
    g_autofree char *lane = stride > 1 ? g_strdup_printf(".s%zx", scalar % stride) : g_strdup("");
    g_autofree char *first = describe_value(contents, after[0], offset);
    g_autofree char *second = describe_value(contents, after[1], offset);
    const bool close = arg->type->kind == NUMBER_REAL &&
                       agree(type_load(arg->type, after[0] + offset),
                             type_load(arg->type, after[1] + offset), LOOKS_LIKE_ROUNDING, 0);
    return fail(error, ERROR_MISMATCH, "%s[%zu]%s differs: %s gives %s, %s gives %s%s", arg->name,
                scalar / stride, lane, names[0], first, names[1], second,
                close ? "; if that is only rounding, give a `tolerance`" : "");
}

bool compare_outputs(const Contents *contents, const guint8 *const after[2],
                     const char *const names[2], double tolerance, GError **error)
{
    if (memcmp(after[0], after[1], contents->size) == 0)
        return true;
    const ScalarType *type = contents->arg->type;
    const double floor =
        MIN(tolerance, ROUNDINGS_NEAR_ZERO * type->epsilon) * usual_magnitude(contents, after[0]);
    for (size_t at = 0; at < contents->size; at += type->size) {
        if (memcmp(after[0] + at, after[1] + at, type->size) == 0 || is_padding(contents->arg, at))
            continue;
        const bool one_unwritten =
            contents->arg->fill == FILL_OUTPUT && type->kind == NUMBER_REAL && type->size >= 4 &&
            is_untouched(contents, after[0], at) != is_untouched(contents, after[1], at);
        if (one_unwritten || !agree(type_load(type, after[0] + at), type_load(type, after[1] + at),
                                    tolerance, floor))
            return report_difference(contents, after, names, at, error);
    }
    return true;
}

Written compare_written(const Contents *contents, const guint8 *after)
{
    Written best = WROTE_NOTHING;
    if (memcmp(after, contents->before, contents->size) == 0)
        return best;
    const ScalarType *type = contents->arg->type;
    for (size_t at = 0; at < contents->size && best != WROTE_NUMBERS; at += type->size) {
        if (is_untouched(contents, after, at) || is_padding(contents->arg, at))
            continue;
        const long double value = type_load(type, after + at);
        const Written here = isnan(value)   ? WROTE_ONLY_NAN
                             : isinf(value) ? WROTE_ONLY_NOT_FINITE
                                            : WROTE_NUMBERS;
        best = MAX(best, here);
    }
    return best;
}
