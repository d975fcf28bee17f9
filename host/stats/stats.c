#include "stats/stats.h"

#include <math.h>
#include <stdlib.h>

const unsigned LOOKS[LOOK_COUNT] = {FIRST_ROUNDS, 24, 60, 150, 400};
const double ALPHA_EACH_LOOK = 0.01 / (double)LOOK_COUNT;

static int compare_numbers(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

double stats_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The largest k for which fewer than k heads in `count` fair tosses has a chance within `tail`. */
static size_t binomial_rank(size_t count, double tail)
{
    double log_chance = -(double)count * log(2);
    double total = 0;
    size_t rank = 0;
    for (; rank < count / 2; rank++) {
        total += exp(log_chance);
        if (total > tail)
            break;
        log_chance += log((double)(count - rank) / (double)(rank + 1));
    }
    return rank;
}

Interval stats_median_interval(double *values, size_t count, double alpha)
{
    const double median = stats_median(values, count);
    const size_t rank = binomial_rank(count, alpha / 2);
    if (rank == 0)
        return (Interval){-INFINITY, median, INFINITY};
    return (Interval){values[rank - 1], median, values[count - rank]};
}

double stats_growth_exponent(const double *x, const double *y, size_t count)
{
    double n = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (size_t i = 0; i < count; i++) {
        if (x[i] <= 0 || y[i] <= 0)
            continue;
        n++;
        sum_x += log(x[i]);
        sum_y += log(y[i]);
        sum_xx += log(x[i]) * log(x[i]);
        sum_xy += log(x[i]) * log(y[i]);
    }
    const double spread = n * sum_xx - sum_x * sum_x;
    return spread > 1e-9 ? (n * sum_xy - sum_x * sum_y) / spread : NAN;
}
