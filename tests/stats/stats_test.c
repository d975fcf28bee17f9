/* Order statistics, and the error rate of the rule that looks at them. */
#include <glib.h>
#include <math.h>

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

START_TEST(the_first_look_comes_as_soon_as_there_can_be_an_interval)
{
    g_autofree double *values = g_new0(double, LOOKS[0]);
    ck_assert(isfinite(stats_median_interval(values, LOOKS[0], ALPHA_EACH_LOOK).high));
    ck_assert(isinf(stats_median_interval(values, LOOKS[0] - 1, ALPHA_EACH_LOOK).high));
}
END_TEST

START_TEST(all_looks_together_miss_a_skewed_median_at_most_once_in_a_hundred)
{
    enum { TRIALS = 3000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree double *values = g_new(double, LOOKS[LOOK_COUNT - 1]);
    int misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        bool missed = false;
        for (size_t look = 0, count = 0; look < LOOK_COUNT; look++) {
            while (count < LOOKS[look])
                values[count++] = -log(1 - g_rand_double(random));
            const Interval found = stats_median_interval(values, count, ALPHA_EACH_LOOK);
            missed |= found.low > log(2) || found.high < log(2);
        }
        misses += missed;
    }
    ck_assert_int_le(misses, TRIALS / 100);
    /* Intervals that never miss would be too wide to decide anything. */
    ck_assert_int_gt(misses, 0);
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
    tcase_add_test(tests, the_first_look_comes_as_soon_as_there_can_be_an_interval);
    tcase_add_test(tests, all_looks_together_miss_a_skewed_median_at_most_once_in_a_hundred);
    tcase_add_test(tests, growth_is_fitted_from_the_usable_points);
}
