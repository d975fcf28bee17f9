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

/* Whether the probe fails without clprobe too, which lays the failure at the driver's door. */
static bool reproducer_fails(const char *probe)
{
    g_autofree char *folder = g_strconcat("repro/", probe, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        expect(0, "wrote", "repro", probe, "--timeout=600", "--output", folder);
    g_autofree char *source = g_strconcat(folder, "/main.c", NULL);
    g_autofree char *program = g_strconcat(folder, "/repro", NULL);
    g_autoptr(Outcome) built =
        run_program((const char *const[]){"cc", source, "-lOpenCL", "-o", program, NULL});
    assert_status(built, 0);
    g_autoptr(Outcome) ran =
        run_program((const char *const[]){"env", "-C", folder, "./repro", NULL});
    assert_holds(ran->out, "driver");
    return ran->status != 0 || strstr(ran->out, "differs most");
}

/* Returns how many cells fail through the driver's own fault. */
static guint assert_agreement(const char *glob, guint at_least)
{
    g_autoptr(Outcome) outcome =
        CLPROBE("--check-only", "--format=csv", "--timeout=600", "--probe", glob);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_ge(rows->len, at_least);
    guint failed = 0;
    for (guint i = 0; i < rows->len; i++) {
        const char *probe = csv_value(rows, i, "probe"), *status = csv_value(rows, i, "status");
        const bool ran_wrong = g_str_equal(status, "crashed") || g_str_equal(status, "mismatch");
        failed += ran_wrong;
        ck_assert_msg(g_str_equal(status, "ok") || (ran_wrong && reproducer_fails(probe)), "%s: %s",
                      probe, csv_value(rows, i, "note"));
    }
    assert_status(outcome, failed > 0);
    return failed;
}

START_TEST(the_variants_agree_on_debians_pocl)
{
    use_pocl();
    ck_assert_uint_eq(assert_agreement("*", 120), 0);
}
END_TEST

/* These drivers miscompile a probe or two, and which ones depends on the processor. */
static const char *const drivers[] = {"pocl-7.1", "intel-2026"};

START_TEST(only_a_drivers_own_faults_show_on_it)
{
    use_pocl();
    if (runs_long_trials() && use_extra_driver(drivers[_i]))
        assert_agreement("*", 120);
}
END_TEST

START_TEST(that_holds_for_code_without_avx512_too)
{
    use_pocl();
    if (file_holds("/proc/cpuinfo", " avx2"))
        g_setenv("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2", TRUE);
    if (use_extra_driver("intel-2026"))
        assert_agreement("licm/loop/barrier", 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, there_are_enough_and_each_explains_itself);
    tcase_add_test(tests, that_holds_for_code_without_avx512_too);
    tcase_add_test(tests, the_variants_agree_on_debians_pocl);
    tcase_add_loop_test(tests, only_a_drivers_own_faults_show_on_it, 0, (int)G_N_ELEMENTS(drivers));
}
