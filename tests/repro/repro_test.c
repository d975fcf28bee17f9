/* A reproducer builds by its own build line, and runs. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

#define BUILD_AND_RUN                                                                              \
    "cd out && eval \"$(grep '^cc ' README.md | sed 's/cc /cc -Wall -Wextra -Werror /')\""

static const char *const probes[] = {"licm/guarded", "licm/load-image", "licm/load-local",
                                     "build/linked", "build/binary"};

START_TEST(the_standalone_host_times_the_kernels)
{
    use_pocl();
    expect(0, "wrote the reproducer", "repro", probes[_i], "--timeout=600", "--output=out");
    ck_assert(file_holds("out/README.md", "| platform | Portable Computing Language |"));
    g_autofree char *printed = shell(BUILD_AND_RUN);
    assert_holds(printed, "ns a trip");
    assert_holds(printed, "plain / hand = ");
    expect(0, probes[_i], "report", "--format=csv", "out/run.json");
}
END_TEST

START_TEST(a_mismatch_is_reproduced)
{
    use_pocl();
    write_file("odd.cl",
               "/*!\narg: out float[items] output\narg: x float 1.5\n!*/\n"
               "kernel void plain(global float *out, float x) { out[get_global_id(0)] = x; }\n"
               "kernel void hand(global float *out, float x) { out[get_global_id(0)] = 2 * x; }\n");
    expect(0, "wrote", "repro", "odd.cl", "--timeout=600", "--output=out");
    g_autoptr(Outcome) wrong =
        run_program((const char *const[]){"bash", "-c", BUILD_AND_RUN, NULL});
    assert_status(wrong, 1);
    assert_holds(wrong->out, "out differs most at value 0: plain gives 1.5, hand gives 3");
    /* As a mended driver would, it now only rounds differently. */
    assert_shell("cd out && sed -i 's/2 \\* x/1.000001f * x/' probe.cl && ./repro >/dev/null", "");
}
END_TEST

START_TEST(a_folder_in_use_and_a_sweep_are_refused)
{
    set_scene("device\n");
    expect(2, "drivers is not empty", "repro", "a.cl", "--output=drivers");
    expect(2, "is a sweep", "repro", "licm/float", "--output=out");
}
END_TEST

START_TEST(a_first_launch_is_timed_on_the_host_clock)
{
    use_pocl();
    expect(0, "wrote", "repro", "build/first-launch", "--timeout=600", "--output=out");
    ck_assert(file_holds("out/main.c", "fixed, 1, 0},"));
    g_autofree char *printed =
        shell(BUILD_AND_RUN " | grep -cE 'plain +([0-9]+).00 ns a launch .first launch: \\1 ns'");
    ck_assert_str_eq(printed, "1");
}
END_TEST

START_TEST(an_input_that_is_updated_in_place_is_restored)
{
    use_pocl();
    /* On the second launch without a restore, it would write through a null pointer. */
    write_file("once.cl",
               "/*!\nglobal: 1\narg: a int[1] values 0\narg: n null\n!*/\n"
               "kernel void k(global int *a, volatile global int *n) { if (a[0]++) *n = 1; }\n");
    expect(0, "wrote", "repro", "once.cl", "--timeout=600", "--output=out");
    g_autofree char *printed = shell(BUILD_AND_RUN);
    assert_holds(printed, "ns a launch");
}
END_TEST

START_TEST(it_runs_on_the_card_that_was_measured_with_caches_off)
{
    set_scene("device name=Card\ndevice name=Card\njournal at=load name=CUDA_CACHE_DISABLE\n");
    expect(0, "wrote", "repro", "a.cl", "-d", "0:1", "--output=out");
    write_file("drivers/acme.so.journal", "");
    g_autofree char *printed = shell(BUILD_AND_RUN);
    assert_holds(printed, "0:1 Card");
    g_autofree char *journal = driver_journal("acme");
    ck_assert_msg(g_str_has_suffix(journal, " 1\n"), "%s", journal);
    g_autofree char *other = shell("cd out && ./repro 0:0");
    assert_holds(other, "0:0 Card");
}
END_TEST

static const char *const failures[][3] = {
    {"arg: o int[items] output",
     "__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k(global int *o) { "
     "o[get_global_id(0)] = o[get_global_id(0) + 1] = 1; }",
     "plain writes past the end of o"},
    {"global: 1\narg: o float4[1] output\nexpect: o large.bin",
     "kernel void k(global float4 *o) { *o = (float4)(as_float3((uint3)0x4B4B4B4B), "
     "-as_float(0x3F3F3F3F)); }",
     "o is NOT as expected"},
};

START_TEST(it_fails_where_clprobe_does)
{
    use_pocl();
    write_file("large.bin", "KKKKKKKKKKKK????");
    g_autofree char *text = g_strdup_printf("/*!\n%s\n!*/\n%s\n", failures[_i][0], failures[_i][1]);
    write_file("p.cl", text);
    expect(0, "wrote", "repro", "p.cl", "--timeout=600", "--output=out");
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){"bash", "-c", BUILD_AND_RUN, NULL});
    assert_status(outcome, 1);
    assert_holds(outcome->out, failures[_i][2]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_fails_where_clprobe_does, 0, (int)G_N_ELEMENTS(failures));
    tcase_add_test(tests, an_input_that_is_updated_in_place_is_restored);
    tcase_add_test(tests, it_runs_on_the_card_that_was_measured_with_caches_off);
    tcase_add_test(tests, a_first_launch_is_timed_on_the_host_clock);
    tcase_add_loop_test(tests, the_standalone_host_times_the_kernels, 0, (int)G_N_ELEMENTS(probes));
    tcase_add_test(tests, a_mismatch_is_reproduced);
    tcase_add_test(tests, a_folder_in_use_and_a_sweep_are_refused);
}
