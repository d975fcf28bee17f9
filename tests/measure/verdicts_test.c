/* Known costs, played by the scripted driver, give the known verdicts. */
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

static const char *const device_types[] = {"gpu", "cpu"};

static const char PAIR[] = "kernel void plain(); kernel void hand();\n";
static const char WITHOUT_TRIPS[] = "/*!\narg: out float[items] output\n!*/\n"
                                    "kernel void plain(); kernel void hand();\n";

static void script_device(int type, const char *lines)
{
    enter_sandbox();
    g_autofree char *script = g_strdup_printf("device type=%s\n%s", device_types[type], lines);
    script_driver("acme", script);
}

/* On a CPU the probes share one program. */
START_TEST(each_probe_of_a_batch_gets_its_own_verdict)
{
    script_device(_i, "cost kernel=plain source=left.cl trip=1000\n"
                      "cost kernel=plain source=half.cl trip=500\n"
                      "cost kernel=control source=cheap.cl trip=100\n"
                      "cost kernel=plain source=gain.cl trip=120\n"
                      "cost kernel=hand source=loss.cl trip=200\n");
    write_probe("lifted.cl");
    write_probe("left.cl");
    write_probe("half.cl");
    write_probe("cheap.cl");
    write_file("gain.cl", PAIR);
    write_file("even.cl", PAIR);
    write_file("loss.cl", PAIR);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "lifted.cl", "left.cl", "half.cl",
                                         "cheap.cl", "gain.cl", "even.cl", "loss.cl");
    assert_status(outcome, 0);
    assert_findings(outcome, "lifted", "yes yes");
    assert_findings(outcome, "left", "no no");
    assert_findings(outcome, "half", "partial partial");
    assert_findings(outcome, "cheap", "unclear unclear");
    assert_note(outcome, "cheap", "control is no dearer");
    assert_findings(outcome, "gain", "faster faster");
    assert_findings(outcome, "even", "same same");
    assert_findings(outcome, "loss", "slower slower");
    ck_assert_double_eq_tol(probe_figure(outcome, "left", "speedup"), 10, 0.1);
    ck_assert_double_eq_tol(probe_figure(outcome, "gain", "speedup"), 1.2, 0.012);
}
END_TEST

START_TEST(shapes_and_option_sets_have_their_own_cells)
{
    script_device(_i, "cost kernel=plain shape=parallel trip=1000\n"
                      "cost kernel=plain options=-DFAST trip=100\n");
    write_probe("a.cl");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--options=", "--options=-DFAST", "a.cl");
    assert_status(outcome, 0);
    assert_findings(outcome, "a", "yes no yes yes");
}
END_TEST

START_TEST(launch_overhead_and_a_slow_first_launch_do_not_count)
{
    script_device(0, "cost launch=100000\n"
                     "cost kernel=hand first=30000000\n"
                     "cost kernel=plain trip=300\n");
    write_file("a.cl", PAIR);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "a.cl");
    assert_findings(outcome, "a", "faster");
    ck_assert_double_eq_tol(probe_figure(outcome, "a", "speedup"), 3, 0.03);
}
END_TEST

START_TEST(a_probe_without_trips_is_timed_by_the_launch)
{
    script_device(_i, "cost kernel=plain source=long.cl launch=600000\n"
                      "cost kernel=hand source=long.cl launch=200000\n");
    write_file("long.cl", WITHOUT_TRIPS);
    write_file("short.cl", WITHOUT_TRIPS);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "long.cl", "short.cl");
    assert_findings(outcome, "long", "faster");
    ck_assert_double_eq_tol(probe_figure(outcome, "long", "speedup"), 3, 0.1);
    assert_findings(outcome, "short", "unclear");
    assert_note(outcome, "short", "launch overhead");
}
END_TEST

/* Enough that a GPU's workers merge them too. */
START_TEST(many_probes_on_a_gpu_keep_their_own_verdicts)
{
    script_device(0,
                  "cost kernel=plain source=\"#define N 7\" trip=1000\njournal at=build name=X\n");
    write_probe("kernels.cl");
    write_file(
        "p.cl",
        "/*!\nsweep: N 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n!*/\n#include \"kernels.cl\"\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--jobs=1", "--shape=single", "p.cl");
    for (int i = 1; i <= 16; i++) {
        g_autofree char *name = g_strdup_printf("p/%d", i);
        check_column(outcome, name, "finding", i == 7 ? "^no$" : "^yes$", __FILE__, __LINE__);
    }
    g_autofree char *journal = driver_journal("acme");
    g_auto(GStrv) builds = g_strsplit(journal, "\n", -1);
    ck_assert_uint_lt(g_strv_length(builds), 12);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, many_probes_on_a_gpu_keep_their_own_verdicts);
    tcase_add_loop_test(tests, each_probe_of_a_batch_gets_its_own_verdict, 0, 2);
    tcase_add_loop_test(tests, shapes_and_option_sets_have_their_own_cells, 0, 2);
    tcase_add_test(tests, launch_overhead_and_a_slow_first_launch_do_not_count);
    tcase_add_loop_test(tests, a_probe_without_trips_is_timed_by_the_launch, 0, 2);
}
