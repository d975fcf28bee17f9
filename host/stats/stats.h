/* Pure numerical functions. */
#pragma once

#include <stddef.h>

typedef struct {
    double low, middle, high;
} Interval;

/* A verdict is looked at only after these many rounds. Each look may miss the true median with this
 * chance, so the interval that sampling stops on holds with 99% confidence. FIRST_ROUNDS are the
 * fewest that give such an interval. */
enum { FIRST_ROUNDS = 10, LOOK_COUNT = 5 };
extern const unsigned LOOKS[LOOK_COUNT];
extern const double ALPHA_EACH_LOOK;

/* These two sort `values`, of which there is at least one. */
double stats_median(double *values, size_t count);

/* The median, and the order statistics that miss the true median with a chance of at most
 * `alpha`, whatever the distribution. With too few values the bounds are infinite. */
Interval stats_median_interval(double *values, size_t count, double alpha);

/* The least-squares exponent k of y = c * x^k; NAN without two different positive points. */
double stats_growth_exponent(const double *x, const double *y, size_t count);
