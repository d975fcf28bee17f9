/* What someone with an AMD or Intel GPU, a container or two cards would meet. */
#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "base/text.h"
#include "device/advice.h"
#include "os/quota.h"
#include "run/identity.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

#define AMD "platform name='AMD Accelerated Parallel Processing'\n"
#define RUN "--evidence=timing", "--shape=single", "a.cl"

static const struct {
    const char *first, *second;
    bool same;
} names[] = {
    {"gfx90a:sramecc+:xnack-", "gfx90a:sramecc+:xnack+", true},
    {"gfx906", "gfx906:sramecc+:xnack-", true},
    {"gfx1030", "gfx1031", false},
    {"Intel(R) Graphics [0x56a0]", "Intel(R) Graphics [0x46a6]", false},
    {"Intel(R) Iris(R) Xe Graphics [0x9a49]", "Intel(R) Iris(R) Xe Graphics", true},
};

static char *lineage_of(const char *name)
{
    g_autoptr(Run) run = run_new();
    text_take(&run->device.name, g_strdup(name));
    return run_lineage(run);
}

START_TEST(a_lineage_is_one_model_of_card)
{
    g_autofree char *first = lineage_of(names[_i].first), *second = lineage_of(names[_i].second);
    ck_assert(g_str_equal(first, second) == names[_i].same);
}
END_TEST

/* The first run has no board, like those of format 1. */
START_TEST(a_card_keeps_its_history_in_another_mode)
{
    allow_driver_leaks();
    set_scene(AMD "device name=gfx90a:sramecc+:xnack-\n");
    expect(0, "", "--results=runs", RUN);
    script_driver(
        "acme", AMD
        "device name=gfx90a:sramecc+:xnack+ board='Instinct MI210'\ncost kernel=plain trip=1000\n");
    expect(1, "regressed", "--baseline=runs", "-d", "instinct", RUN);
}
END_TEST

START_TEST(two_boards_with_one_target_stay_apart)
{
    allow_driver_leaks();
    set_scene(AMD "device name=gfx1030 board='Radeon RX 6800'\n");
    expect(0, "Radeon RX 6800 (gfx1030)", "devices");
    expect(0, "", "--results=runs", "-d", "radeon", RUN);
    script_driver("acme", AMD
                  "device name=gfx1030 board='Radeon PRO W6800'\ncost kernel=plain trip=1000\n");
    g_autoptr(Outcome) gated = CLPROBE("--baseline=runs", RUN);
    assert_lacks(gated->out, "regressed");
    expect(0, "", "--results=runs", RUN);
    g_autoptr(Outcome) outcome = CLPROBE("report", "--format=csv", "runs");
    assert_findings(outcome, "a", "yes no|no yes");
}
END_TEST

START_TEST(the_version_includes_the_compilers)
{
    static const char *const cases[][4] = {
        {AMD "device driver=3625.0\n", "libamd_comgr.so.2", "libamd_comgr.so.2.8.60302",
         "3625.0 (comgr 2.8.60302)"},
        {"platform name='Intel(R) OpenCL Graphics'\ndevice driver=24.35\n", "libigc.so.1",
         "libigc.so.1.0.17537", "24.35 (IGC 1.0.17537)"}};
    allow_driver_leaks();
    set_scene("%s", cases[_i][0]);
    g_autofree char *line = g_strdup_printf("cd drivers && touch %s && ln -s %s %s", cases[_i][2],
                                            cases[_i][2], cases[_i][1]);
    g_free(shell(line));
    expect(0, cases[_i][3], "devices", "--format=csv");
}
END_TEST

/* The second is shown one card, which has another name and slot but the same address. */
START_TEST(the_lock_follows_the_card)
{
    g_autofree char *bus = g_strdup_printf("bus=%d", getpid());
    set_scene("device name=Card bus=0\ndevice name=Card %s\njournal at=launch name=HOME "
              "times=1\nhang at=launch\n",
              bus);
    Background first = START_CLPROBE("-d", "0:1", "--timeout=1000", RUN);
    await(file_holds("drivers/acme.so.journal", "launch"));
    g_autofree char *script = g_strdup_printf("device name=Other %s\n", bus);
    script_driver("acme", script);
    Background second = START_CLPROBE(RUN);
    await(file_holds(second.err_path, "waiting for another") ||
          file_holds(second.out_path, "Other"));
    kill(first.pid, SIGINT);
    outcome_free(finish_program(&first));
    g_autoptr(Outcome) outcome = finish_program(&second);
    assert_holds(outcome->err, "waiting for another clprobe");
}
END_TEST

START_TEST(variables_that_change_the_code_are_recorded)
{
    static const char *const variables[] = {"GPU_ENABLE_WGP_MODE", "InjectInternalBuildOptions",
                                            "NEO_FP64_EMULATION", "RUSTICL_ENABLE"};
    set_scene("device\njournal at=context name=cl_cache_dir\n");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_setenv(variables[i], "1", TRUE);
    g_setenv("cl_cache_dir", "mine", TRUE);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", RUN);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        check_column(outcome, "a", "environment", variables[i], __FILE__, __LINE__);
    g_autofree char *journal = driver_journal("acme");
    assert_holds(journal, "/no-cache");
}
END_TEST

static const struct {
    const char *library, *file, *advice;
} missing[] = {
    {"libpocl.so.2", "dev/nvidiactl", "its driver is not registered"},
    {"libamdocl64.so", "dev/null", "AMD's driver needs dev/kfd"},
    {"libigdrcl.so", "dev/null", "needs dev/dri/renderD128"},
    {"libRusticlOpenCL.so.1", "dev/null", "RUSTICL_ENABLE names"},
    {"libnvidia-opencl.so.1", "dev/nvidiactl", "In a container"},
};

START_TEST(the_advice_fits_the_machine)
{
    enter_sandbox();
    g_unsetenv("RUSTICL_ENABLE");
    register_driver("one", missing[_i].library);
    write_file(missing[_i].file, "");
    g_autofree char *advice = advice_on_missing_devices("dev");
    assert_holds(advice, missing[_i].advice);
}
END_TEST

START_TEST(a_control_group_limits_the_cores)
{
    enter_sandbox();
    write_file("two/cpu.max", "max 100000\n");
    write_file("two/pod/cpu.max", "250000 100000\n");
    write_file("two/pod/job/cpu.max", "800000 100000\n");
    ck_assert_int_eq(quota_in_cores("two", "0::/pod/job\n"), 3);
    ck_assert_int_eq(quota_in_cores("two", "0::/\n"), INT_MAX);
    write_file("one/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write_file("one/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    ck_assert_int_eq(quota_in_cores("one", "5:memory:/a\n3:cpu,cpuacct:/docker/abc\n"), 1);
    write_file("one/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    ck_assert_int_eq(quota_in_cores("one", "3:cpu,cpuacct:/\n"), INT_MAX);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lineage_is_one_model_of_card, 0, (int)G_N_ELEMENTS(names));
    tcase_add_test(tests, a_card_keeps_its_history_in_another_mode);
    tcase_add_test(tests, two_boards_with_one_target_stay_apart);
    tcase_add_loop_test(tests, the_version_includes_the_compilers, 0, 2);
    tcase_add_test(tests, the_lock_follows_the_card);
    tcase_add_test(tests, variables_that_change_the_code_are_recorded);
    tcase_add_loop_test(tests, the_advice_fits_the_machine, 0, (int)G_N_ELEMENTS(missing));
    tcase_add_test(tests, a_control_group_limits_the_cores);
}
