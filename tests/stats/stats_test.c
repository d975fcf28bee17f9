/* Order statistics, and the error rate of the rule that looks at them. */
#include <glib.h>
#include <math.h>
#include <stdbool.h>

#include "stats/stats.h"
#include "support/suite.h"

START_TEST(ranks_follow_the_binomial_distribution)
{
    double values[24];
    for (int i = 0; i < 24; i++)
        values[i] = 24 - i;
    const Interval wide = stats_median_interval(values, 24, 0.002);
    ck_assert(wide.low == 5 && wide.middle == 12.5 && wide.high == 20);
    const Interval whole = stats_median_interval(values, 10, 0.002);
    ck_assert(whole.low == 1 && whole.high == 10);
    ck_assert(isinf(stats_median_interval(values, 9, 0.002).high));
}
END_TEST

START_TEST(five_looks_miss_a_skewed_median_at_most_once_in_a_hundred)
{
    static const size_t looks[] = {10, 24, 60, 150, 400};
    enum { TRIALS = 3000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[400];
        bool missed = false;
        for (size_t look = 0, count = 0; look < G_N_ELEMENTS(looks); look++) {
            while (count < looks[look])
                values[count++] = -log(1 - g_rand_double(random));
            const Interval found = stats_median_interval(values, count, 0.002);
            missed |= found.low > log(2) || found.high < log(2);
        }
        misses += missed;
    }
    ck_assert_int_le(misses, TRIALS / 100);
}
END_TEST

START_TEST(growth_is_fitted_from_the_usable_points)
{
    ck_assert_double_eq_tol(
        stats_growth_exponent((double[]){2, 4, 8, 16}, (double[]){12, 48, 0, 768}, 4), 2, 1e-9);
    ck_assert(isnan(stats_growth_exponent((double[]){2, 2}, (double[]){1, 5}, 2)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, ranks_follow_the_binomial_distribution);
    tcase_add_test(tests, five_looks_miss_a_skewed_median_at_most_once_in_a_hundred);
    tcase_add_test(tests, growth_is_fitted_from_the_usable_points);
}
