/* The built-in probes: complete, within bounds, and in agreement on real drivers. */
#include "probe/catalogue.h"
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

START_TEST(there_are_enough_and_each_explains_itself)
{
    g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
    guint hoisting = 0;
    for (guint i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        ck_assert_msg(*probe->info->about && *probe->info->advice &&
                          !strchr(probe->info->about, '$') && !strchr(probe->info->advice, '$'),
                      "%s", probe->info->name);
        hoisting += g_str_has_prefix(probe->info->name, "licm/");
    }
    ck_assert_uint_ge(probes->len, 120);
    ck_assert_uint_ge(hoisting, 70);
}
END_TEST

static void assert_all_agree(const Outcome *outcome)
{
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_ge(rows->len, 120);
    for (guint i = 0; i < rows->len; i++)
        ck_assert_msg(g_str_equal(csv_value(rows, i, "status"), "ok"), "%s: %s",
                      csv_value(rows, i, "probe"), csv_value(rows, i, "note"));
}

static const char *const drivers[] = {NULL, "pocl-7.1", "intel-2026"};

START_TEST(the_variants_agree_on_a_real_driver)
{
    use_pocl();
    if (drivers[_i] && !use_extra_driver(drivers[_i]))
        return;
    g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--format=csv", "--timeout=600");
    assert_all_agree(outcome);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, there_are_enough_and_each_explains_itself);
    tcase_add_loop_test(tests, the_variants_agree_on_a_real_driver, 0, (int)G_N_ELEMENTS(drivers));
}
