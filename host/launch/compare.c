#include "launch/compare.h"

#include <math.h>
#include <string.h>

static constexpr double GATHERED_ROUNDING_LIMIT = 0.05;
/* Reordering a sum changes each of its roundings, and moving its inputs only a few. */
static constexpr double MOVEMENTS_ALLOWED = 16;
/* However far a value moves, as at a threshold, it gets no more than this many roundings of its
 * buffer's usual size, which is what a long sum that cancels leaves. */
static constexpr double ROUNDINGS_NEAR_ZERO = 256;
/* Moving the inputs does not move a formula's own constants, which are mostly near 1, nor inputs
 * that must stay as they are. Those leave this many roundings of their size. */
static constexpr double UNMOVED_ROUNDINGS = 16;
static constexpr double LOOKS_LIKE_ROUNDING = 0.01;
static constexpr double MAGNITUDE_SAMPLES = 1024;

static const guint8 *place_of(const Values *values, size_t at)
{
    return values->block->data + values->offset + at;
}

static long double value_at(const Values *values, size_t at)
{
    return type_load(values->arg->type, place_of(values, at));
}

/* The size of the next piece to walk; `other` may be NULL. */
static size_t next_piece(const Values *values, const Values *other, size_t at)
{
    if (other)
        next_piece(other, NULL, at);
    return block_piece(values->block, values->offset + at, values->offset + values->size);
}

/* The fourth lane of a vector of three holds whatever the compiler likes. */
static bool is_padding(const Arg *arg, size_t at)
{
    return arg_stride(arg) > arg->lanes && at / arg->type->size % 4 == 3;
}

static bool same_at(const Values *a, const Values *b, size_t at)
{
    return memcmp(place_of(a, at), place_of(b, at), a->arg->type->size) == 0;
}

/* The geometric mean, which a few huge values cannot inflate. */
double compare_usual_size(const Values *values, const Values *before)
{
    double sum = 0, count = 0;
    for (size_t start = 0, size;
         count < MAGNITUDE_SAMPLES && (size = next_piece(values, before, start)); start += size) {
        for (size_t at = start; at < start + size && count < MAGNITUDE_SAMPLES;
             at += values->arg->type->size) {
            if ((before && same_at(values, before, at)) || is_padding(values->arg, at))
                continue;
            const double value = fabs((double)value_at(values, at));
            sum += isnormal(value) ? log(value) : 0;
            count += isnormal(value) != 0;
        }
    }
    return count > 0 ? exp(sum / count) : 0;
}

static bool agree(const long double values[2], double relative, double absolute)
{
    const long double a = values[0], b = values[1];
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabsl(a - b) <= relative * fmaxl(fabsl(a), fabsl(b)) + absolute;
}

static long double distance(const DifferingPair *pair)
{
    const long double apart = fabsl(pair->values[0] - pair->values[1]);
    return isnan(apart) ? INFINITY : apart;
}

typedef struct {
    Values a, b;
    const Values *before;
    const Allowance *allowance;
    double relative, absolute;
    double near_zero, of_constants, of_inputs; /* the most that is allowed, and parts of that */
    Difference found;
} Scan;

static double moved_at(const Block *movement, size_t index)
{
    float moved = 0;
    if (movement)
        memcpy(&moved, movement->data + index * sizeof moved, sizeof moved);
    return moved;
}

static double earned_near_zero(const Scan *scan, size_t index)
{
    const double moved = moved_at(scan->allowance->movement, index);
    const double earned =
        MOVEMENTS_ALLOWED * moved + (moved > 0 ? scan->of_constants : scan->of_inputs);
    return scan->allowance->any_movement ? scan->near_zero : MIN(scan->near_zero, earned);
}

static bool is_in_hole(const Scan *scan, size_t at)
{
    const GArray *holes = scan->allowance->holes;
    for (guint i = 0; holes && i < holes->len; i++) {
        const Values *hole = &g_array_index(holes, Values, i);
        if (hole->block == scan->a.block && at >= hole->offset && at - hole->offset < hole->size)
            return true;
    }
    return false;
}

static void compare_at(Scan *scan, size_t at)
{
    const Values *a = &scan->a, *b = &scan->b, *before = scan->before;
    Difference *found = &scan->found;
    DifferingPair pair = {at / a->arg->type->size, {value_at(a, at), value_at(b, at)}, {}};
    found->inexact++;
    if (isfinite(distance(&pair)))
        found->largest = MAX(found->largest, (double)distance(&pair));
    if (agree(pair.values, scan->relative,
              scan->absolute + earned_near_zero(scan, pair.index) +
                  MOVEMENTS_ALLOWED * moved_at(scan->allowance->spread, pair.index) +
                  2 * moved_at(scan->allowance->gathered, pair.index)))
        return;

    if (before && a->arg->fill == FILL_OUTPUT) {
        pair.unwritten[0] = same_at(a, before, at);
        pair.unwritten[1] = same_at(b, before, at);
    }
    if (found->count++ == 0)
        found->first = found->worst = pair;
    if (distance(&pair) > distance(&found->worst))
        found->worst = pair;
}

static void set_limits(Scan *scan)
{
    const Arg *arg = scan->a.arg;
    const ScalarType *type = arg->type;
    const Allowance *allowance = scan->allowance;
    scan->relative = allowance->tolerance.relative >= 0
                         ? allowance->tolerance.relative
                         : type->tolerance + MIN((double)allowance->roundings * type->epsilon,
                                                 GATHERED_ROUNDING_LIMIT);
    /* The specification lets a pixel's channel be rounded either way. */
    const bool rounded = arg->kind == ARG_IMAGE && image_format_rounds(&arg->image.format);
    scan->absolute = type->kind == NUMBER_REAL ? allowance->tolerance.absolute : rounded;
    if (type->kind != NUMBER_REAL || !(allowance->movement || allowance->any_movement))
        return;
    const double usual = allowance->usual_size > 0 ? allowance->usual_size
                                                   : compare_usual_size(&scan->a, scan->before);
    const double rounding = UNMOVED_ROUNDINGS * type->epsilon;
    scan->near_zero = MIN(scan->relative, ROUNDINGS_NEAR_ZERO * type->epsilon) * usual;
    scan->of_constants = rounding * MIN(usual, 1);
    scan->of_inputs = rounding * MIN(usual, MAX(allowance->unmoved_input, 1));
}

Difference compare_values(Values a, Values b, const Values *before, const Allowance *allowance)
{
    const Arg *arg = a.arg;
    const size_t scalar = arg->type->size;
    Scan scan = {a, b, before, allowance,
                 .found = {.arg = arg, .total = a.size / scalar / arg_stride(arg) * arg->lanes}};
    if (a.block == b.block && a.offset == b.offset)
        return scan.found;
    set_limits(&scan);
    for (size_t start = 0, size; (size = next_piece(&a, &b, start)); start += size) {
        if (memcmp(place_of(&a, start), place_of(&b, start), size) == 0)
            continue;
        for (size_t at = start; at < start + size; at += scalar)
            if (!same_at(&a, &b, at) && !is_padding(arg, at) && !is_in_hole(&scan, at))
                compare_at(&scan, at);
    }
    scan.found.near_zero = distance(&scan.found.worst) <= scan.near_zero;
    return scan.found;
}

Tolerance compare_tolerance(Values values, const Values *before, Tolerance asked, bool narrowest)
{
    Scan scan = {values, .before = before,
                 .allowance = &(Allowance){asked, .any_movement = values.block != NULL}};
    set_limits(&scan);
    const double near_zero = narrowest ? MIN(scan.of_constants, scan.near_zero) : scan.near_zero;
    return (Tolerance){scan.relative, scan.absolute + near_zero};
}

static void append_place(GString *text, const Arg *arg, const DifferingPair *pair)
{
    const unsigned stride = arg_stride(arg);
    g_string_append_printf(text, "%s[%zu]", arg->name, pair->index / stride);
    if (stride > 1)
        g_string_append_printf(text, ".s%zx", pair->index % stride);
}

static void append_value(GString *text, const Arg *arg, const DifferingPair *pair, int side)
{
    const int digits = arg->type->kind != NUMBER_REAL ? 20 : arg->type->size == 8 ? 17 : 9;
    if (pair->unwritten[side])
        g_string_append(text, "nothing");
    else
        g_string_append_printf(text, "%.*Lg", digits, pair->values[side]);
}

char *difference_text(const Difference *difference, const char *const sides[2])
{
    const Arg *arg = difference->arg;
    const DifferingPair *worst = &difference->worst;
    GString *text = g_string_new(NULL);
    append_place(text, arg, &difference->first);
    for (int side = 0; side < 2; side++) {
        g_string_append_printf(text, "%s%s ", side ? ", " : " differs: ", sides[side]);
        append_value(text, arg, &difference->first, side);
    }
    if (difference->total > 1)
        g_string_append_printf(text, "; %zu of %zu values differ%s", difference->count,
                               difference->total, difference->count == 1 ? "s" : "");
    if (worst->index != difference->first.index) {
        append_place(g_string_append(text, ", most of all "), arg, worst);
        append_value(g_string_append(text, ": "), arg, worst, 0);
        append_value(g_string_append(text, " against "), arg, worst, 1);
    }
    if (arg->type->kind == NUMBER_REAL && agree(worst->values, LOOKS_LIKE_ROUNDING, 0))
        g_string_append(text, "; if that is only rounding, give a `tolerance`");
    else if (arg->type->kind == NUMBER_REAL && difference->near_zero)
        g_string_append(text,
                        "; if that is only rounding, give a `tolerance` with an absolute part");
    return g_string_free(text, FALSE);
}

char *difference_summary(const Difference *difference, const char *between)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu of %zu values, most of all ", difference->count, difference->total);
    append_place(text, difference->arg, &difference->worst);
    append_value(g_string_append(text, ": "), difference->arg, &difference->worst, 0);
    g_string_append_printf(text, " %s ", between);
    append_value(text, difference->arg, &difference->worst, 1);
    return g_string_free(text, FALSE);
}

Block *compare_new_movement(Values values)
{
    Block *movement = block_new(values.size / values.arg->type->size * sizeof(float));
    for (size_t at = 0, size; (size = block_piece(movement, at, movement->size)); at += size)
        memset(movement->data + at, 0, size);
    return movement;
}

size_t compare_count_moved(const Block *movement)
{
    size_t count = 0;
    for (size_t start = 0, size; (size = block_piece(movement, start, movement->size));
         start += size)
        for (size_t at = start; at < start + size; at += sizeof(float))
            count += moved_at(movement, at / sizeof(float)) > 0;
    return count;
}

size_t compare_count_lone(const Values *results, guint count)
{
    size_t lone = 0;
    for (size_t start = 0, size; (size = next_piece(results, NULL, start)); start += size) {
        for (guint i = 1; i < count; i++)
            next_piece(&results[i], NULL, start);
        for (size_t at = start; at < start + size; at += results->arg->type->size) {
            guint differing = 0;
            for (guint i = 1; i < count && differing < 2; i++)
                differing += !same_at(results, &results[i], at);
            lone += differing == 1;
        }
    }
    return lone;
}

static void note_distance(const Values *a, const Values *b, size_t at, Block *movement)
{
    float *moved = (float *)(void *)movement->data + at / a->arg->type->size;
    const long double apart = same_at(a, b, at) ? 0 : fabsl(value_at(a, at) - value_at(b, at));
    if (isfinite(apart) && apart > *moved)
        *moved = (float)MIN(apart, G_MAXFLOAT);
}

void compare_note_races(Values before, const Values parts[3], Block *movement)
{
    const size_t scalar = before.arg->type->size;
    for (size_t start = 0, size; (size = next_piece(&before, &parts[2], start)); start += size) {
        next_piece(&parts[0], &parts[1], start);
        for (size_t at = start; at < start + size; at += scalar)
            if (!same_at(&before, &parts[0], at) && !same_at(&before, &parts[1], at) &&
                !(same_at(&parts[0], &parts[1], at) && same_at(&parts[0], &parts[2], at)))
                memcpy(movement->data + at / scalar * sizeof(float), &(float){G_MAXFLOAT},
                       sizeof(float));
    }
}

void compare_note_movement(Values a, Values b, Block *movement)
{
    const size_t scalar = a.arg->type->size;
    for (size_t start = 0, size; (size = next_piece(&a, &b, start)); start += size) {
        for (size_t at = start; at < start + size; at += scalar)
            note_distance(&a, &b, at, movement);
        block_piece(movement, (start + size) / scalar * sizeof(float), movement->size);
    }
}

Written compare_written(Values before, Values after)
{
    Written best = WROTE_NOTHING;
    for (size_t start = 0, size; before.block != after.block && best != WROTE_NUMBERS &&
                                 (size = next_piece(&after, &before, start));
         start += size) {
        for (size_t at = start; at < start + size && best != WROTE_NUMBERS;
             at += after.arg->type->size) {
            if (same_at(&before, &after, at) || is_padding(after.arg, at))
                continue;
            const long double value = value_at(&after, at);
            const Written here = isnan(value)   ? WROTE_ONLY_NAN
                                 : isinf(value) ? WROTE_ONLY_NOT_FINITE
                                                : WROTE_NUMBERS;
            best = MAX(best, here);
        }
    }
    return best;
}

bool compare_finds_fill(Values values, guint8 fill)
{
    const size_t scalar = values.arg->type->size;
    guint8 mark[sizeof(guint64)];
    memset(mark, fill, sizeof mark);
    const guint8 *base = place_of(&values, 0);
    for (size_t start = 0, size; (size = next_piece(&values, NULL, start)); start += size) {
        const guint8 *end = base + start + size;
        for (const guint8 *at = base + start; (at = memchr(at, fill, (size_t)(end - at)));
             at += scalar) {
            at -= (size_t)(at - base) % scalar;
            if (memcmp(at, mark, scalar) == 0 && !is_padding(values.arg, (size_t)(at - base)))
                return true;
        }
    }
    return false;
}
