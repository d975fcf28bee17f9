#include "verdict/timing.h"

#include <math.h>

#include "verdict/rule.h"

/* Entering and leaving a long loop does not cost quite what it does at one trip. */
static constexpr double BIAS = 0.0025;
/* A core overlaps the end of one work-item's loop with the start of the next one's. */
static constexpr double SERIAL_BIAS = 0.03;
/* A launch without trips must last this many empty launches before "no difference" means much,
 * and one with trips this many launches of one trip. */
static constexpr double LAUNCHES_OF_WORK = 4;
static constexpr double TRIPS_OF_WORK = 2;
/* Or its further trips must take this many nanoseconds: a slow trip is timed at only two. */
static constexpr double AMPLE_WORK = 20e6;

static const char FLAT_LOOP[] =
    "the time does not grow with trips: the loop was deleted or cut short";

/* The median and its confidence interval; the whole range where there are too few for one. */
static Interval summarise(const GArray *nanoseconds)
{
    const guint count = nanoseconds->len;
    if (count == 0)
        return (Interval){0, 0, 0};
    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = (double)g_array_index(nanoseconds, gint64, i);
    const Interval found = stats_median_interval(values, count, ALPHA_EACH_LOOK);
    return (Interval){MAX(found.low, values[0]), found.middle, MIN(found.high, values[count - 1])};
}

static bool counts_by_the_trip(const Measurement *variant)
{
    return variant->trips > 1 && !variant->flat && variant->overhead->len > 0;
}

/* The launch at one trip is taken off, which removes the launch overhead and the hoisted work. */
static double cost_of(const Measurement *variant, double overhead, guint round)
{
    const double time = MAX((double)g_array_index(variant->samples, gint64, round), 1);
    if (!counts_by_the_trip(variant))
        return time / (double)MAX(variant->trips, 1);
    return MAX(time - overhead, 1) / (double)(variant->trips - 1);
}

double *timing_sample_costs(const Measurement *variant)
{
    const double overhead = summarise(variant->overhead).middle;
    double *costs = g_new(double, variant->samples->len);
    for (guint i = 0; i < variant->samples->len; i++)
        costs[i] = cost_of(variant, overhead, i);
    return costs;
}

/* What is taken off a variant's launches, and the time that is left. */
typedef struct {
    const GArray *launches; /* NULL where nothing is taken off */
    Interval time;
    double work;
} Overhead;

static Overhead overhead_of(const Measurement *variant)
{
    const double time = summarise(variant->samples).middle;
    if (!counts_by_the_trip(variant))
        return (Overhead){.work = MAX(time, 1)};
    const Interval overhead = summarise(variant->overhead);
    return (Overhead){variant->overhead, overhead, MAX(time - overhead.middle, 1)};
}

static double deviation(const Overhead *overhead, guint round)
{
    return ((double)g_array_index(overhead->launches, gint64, round) - overhead->time.middle) /
           overhead->work;
}

/* The relative error that two overheads put into a ratio. What moves both in the same round, such
 * as their place in a GPU's queue, cancels. */
static double overhead_error(const Overhead *over, const Overhead *under)
{
    const double apart = hypot((over->time.middle - over->time.low) / over->work,
                               (under->time.middle - under->time.low) / under->work);
    if (!over->launches || !under->launches)
        return apart;
    const guint count = MIN(over->launches->len, under->launches->len);
    g_autofree double *gaps = g_new(double, count);
    for (guint i = 0; i < count; i++)
        gaps[i] = deviation(over, i) - deviation(under, i);
    const Interval paired = stats_median_interval(gaps, count, ALPHA_EACH_LOOK);
    return MIN(apart, MAX(fabs(paired.low), fabs(paired.high)));
}

typedef struct {
    guint rounds;
    double *cost[ROLE_COUNT];
    Overhead overhead[ROLE_COUNT];
    double rounding, bias;
    double *spare;
} Costs;

/* The relative error that every round shares, which more rounds cannot average away. */
static double shared_error(const Costs *costs, Role over, Role under)
{
    const Overhead *first = &costs->overhead[over], *second = &costs->overhead[under];
    return overhead_error(first, second) +
           hypot(costs->rounding / first->work, costs->rounding / second->work);
}

/* Ratios are taken within a round, so drift and throttling, which touch both sides, cancel. */
static Interval ratio(const Costs *costs, Role over, Role under)
{
    for (guint i = 0; i < costs->rounds; i++)
        costs->spare[i] = costs->cost[over][i] / costs->cost[under][i];
    const Interval found = stats_median_interval(costs->spare, costs->rounds, ALPHA_EACH_LOOK);
    if (!isfinite(found.high))
        return found;
    /* The errors are independent, so they add in squares. */
    const double shared = log1p(shared_error(costs, over, under));
    return (Interval){
        found.middle / exp(hypot(log(found.middle / found.low), shared) + costs->bias),
        found.middle,
        found.middle * exp(hypot(log(found.high / found.middle), shared) + costs->bias)};
}

static Ratios ratios_of(const Costs *costs, bool has_control)
{
    Ratios ratios = {.plain_over_hand = ratio(costs, ROLE_PLAIN, ROLE_HAND),
                     .has_control = has_control};
    if (!has_control)
        return ratios;
    ratios.control_over_hand = ratio(costs, ROLE_CONTROL, ROLE_HAND);
    ratios.control_over_plain = ratio(costs, ROLE_CONTROL, ROLE_PLAIN);
    for (guint i = 0; i < costs->rounds; i++)
        costs->spare[i] = rule_share_left(costs->cost[ROLE_PLAIN][i], costs->cost[ROLE_HAND][i],
                                          costs->cost[ROLE_CONTROL][i]);
    ratios.share_left = stats_median_interval(costs->spare, costs->rounds, ALPHA_EACH_LOOK);
    return ratios;
}

static bool is_mostly_overhead(const Measurement *variant)
{
    const double time = summarise(variant->samples).middle;
    const double overhead = summarise(variant->overhead).middle;
    return variant->trips ? time < MIN(TRIPS_OF_WORK * overhead, overhead + AMPLE_WORK)
                          : time < LAUNCHES_OF_WORK * overhead;
}

/* A flat or very short hand only looks dearer than it is, so a gain over it still stands. */
static const char *unreal_work(const Cell *cell, Verdict verdict)
{
    const Measurement *variants = cell->variants;
    const bool hand_wins = verdict == VERDICT_NO || verdict == VERDICT_FASTER;
    if (variants[ROLE_PLAIN].flat || variants[ROLE_CONTROL].flat ||
        (variants[ROLE_HAND].flat && !hand_wins))
        return FLAT_LOOP;
    if (!hand_wins && verdict != VERDICT_SLOWER && is_mostly_overhead(&variants[ROLE_HAND]))
        return "the kernels are too short to tell from launch overhead; give them more work";
    return NULL;
}

void judge_timing(const Cell *cell, Judgement *judgement)
{
    const guint rounds = cell->variants[ROLE_PLAIN].samples->len;
    if (rounds == 0) {
        judgement->reason = "not timed";
        return;
    }
    g_autofree double *table = g_new(double, (size_t)rounds *(ROLE_COUNT + 1));
    const bool overlaps = cell->serial && cell->variants[ROLE_PLAIN].trips > 0;
    Costs costs = {.rounds = rounds,
                   .rounding = (double)cell->tick / 2,
                   .bias = overlaps ? SERIAL_BIAS : BIAS,
                   .spare = table + (size_t)rounds * ROLE_COUNT};
    const guint count = cell_variant_count(cell);
    for (Role role = 0; role < count; role++) {
        const Measurement *variant = &cell->variants[role];
        costs.overhead[role] = overhead_of(variant);
        costs.cost[role] = table + (size_t)rounds * role;
        for (guint i = 0; i < rounds; i++)
            costs.spare[i] = costs.cost[role][i] =
                cost_of(variant, costs.overhead[role].time.middle, i);
        judgement->cost[role] = stats_median(costs.spare, rounds);
    }

    if (count < 2) {
        if (cell->variants[ROLE_PLAIN].flat)
            judgement->reason = FLAT_LOOP;
        return;
    }

    const Ratios ratios = ratios_of(&costs, count > ROLE_CONTROL && cell_has_control(cell));
    if (!isfinite(ratios.plain_over_hand.high)) {
        judgement->reason = "too few samples";
        judgement->settled = false;
        return;
    }
    rule_apply(&ratios, judgement);
    const char *unreal = unreal_work(cell, judgement->verdict);
    if (unreal) {
        judgement->verdict = VERDICT_UNCLEAR;
        judgement->reason = unreal;
    } else {
        judgement->has_speedup = true;
        judgement->speedup = ratios.plain_over_hand;
    }
}
