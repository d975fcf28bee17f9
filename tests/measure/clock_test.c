/* Lying clocks, loops that do no work, and noise never give a wrong verdict. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"

static const struct {
    const char *fault, *note;
} clocks[] = {
    {"fault=missing", "not available"},
    {"fault=zero", "zero"},
    {"fault=constant", "do not advance"},
    {"fault=reversed", "reversed"},
    {"fault=fixed", "far shorter"},
    {"fault=fixed after=70", "far shorter"},
    {"scale=42", "longer than the host clock"},
    {"scale=0.05", "far shorter"},
    {"tick=1000000", "coarse|do not advance|longer than|far shorter"},
};

START_TEST(a_lying_clock_gives_way_to_the_hosts)
{
    set_scene("device\ncost kernel=plain trip=4000\ncost kernel=control trip=4000\nclock %s\n",
              clocks[_i].fault);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "a.cl");
    assert_status(outcome, 0);
    assert_findings(outcome, "a", "no|unclear");
    assert_note(outcome, "a", clocks[_i].note);
    check_column(outcome, "a", "clock", "^host$", __FILE__, __LINE__);
}
END_TEST

static const char *const idle_loops[] = {"trip=0", "kernel=plain trip=0", "limit=50",
                                         "kernel=plain limit=400",
                                         "kernel=plain trip=1000 limit=30"};

START_TEST(a_deleted_or_cut_loop_is_never_yes)
{
    set_scene("device\ncost %s\n", idle_loops[_i]);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "--timeout=600", "a.cl");
    assert_findings(outcome, "a", "unclear");
    assert_note(outcome, "a", "does not grow");
}
END_TEST

START_TEST(a_driver_that_cuts_loops_gives_no_verdict_without_trips)
{
    set_scene("device\ncost limit=65535\n");
    write_file(
        "whole.cl",
        "/*!\narg: out float[items] output\n!*/\nkernel void plain(); kernel void hand();\n");
    expect(0, "cuts long loops short", "--format=csv", "whole.cl");
}
END_TEST

static const char *const noises[] = {"noise=0.2", "drift=0.002", "burst=5", "hump=1.6",
                                     "noise=0.1 drift=0.001 burst=3 hump=1.3"};

START_TEST(noise_flips_no_verdict)
{
    set_scene("device type=cpu\ncost %s\ncost kernel=plain source=bad.cl trip=1000\n", noises[_i]);
    write_file("twins.cl", "kernel void plain(); kernel void hand();\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("--format=csv", "--timeout=600", "a.cl", "bad.cl", "twins.cl");
    const bool decides = _i < 3;
    check_column(outcome, "a", "finding", decides ? "^yes yes$" : "^((yes|unclear) ?){2}$",
                 __FILE__, __LINE__);
    check_column(outcome, "bad", "finding", decides ? "^no no$" : "^((no|unclear) ?){2}$", __FILE__,
                 __LINE__);
    assert_findings(outcome, "twins", "((same|unclear) ?){2}");
}
END_TEST

START_TEST(no_worker_compiles_beside_a_gpus_first_launches)
{
    set_scene("device\njournal at=build\njournal at=launch source=first.cl\n"
              "delay at=launch source=first.cl seconds=0.05\ndelay at=build seconds=0.2 "
              "source=many.cl\n");
    write_file("first.cl", "/*!\nplain: k\nhand: k\nplain-build: first-launch\nglobal: 1\n"
                           "arg: out float[1] output\n!*/\n"
                           "kernel void k(global float *out) { out[0] = 1; }\n");
    write_file("many.cl", "/*!\nsweep: COPY 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n!*/\n"
                          "#include \"a.cl\"\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "-j3", "first.cl", "many.cl");
    assert_status(outcome, 0);
    g_autofree char *journal = driver_journal("acme");
    assert_holds(journal, "launch ");
    *g_strrstr(journal, "launch ") = '\0';
    g_autoptr(GPtrArray) processes = captures("^\\w+ ([0-9]+)", strstr(journal, "launch "));
    ck_assert_uint_gt(processes->len, 10);
    for (guint i = 1; i < processes->len; i++)
        ck_assert_str_eq(processes->pdata[i], processes->pdata[0]);
}
END_TEST

START_TEST(rusticl_gives_no_verdict_from_its_fake_timestamps)
{
    enter_sandbox();
    if (!use_extra_driver("mesa"))
        return;
    g_setenv("RUSTICL_ENABLE", "llvmpipe", TRUE);
    write_probe("a.cl");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "--timeout=600", "a.cl");
    check_column(outcome, "a", "clock", "^host$", __FILE__, __LINE__);
    assert_note(outcome, "a", "timed on the host clock");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lying_clock_gives_way_to_the_hosts, 0, (int)G_N_ELEMENTS(clocks));
    tcase_add_loop_test(tests, a_deleted_or_cut_loop_is_never_yes, 0,
                        (int)G_N_ELEMENTS(idle_loops));
    tcase_add_test(tests, a_driver_that_cuts_loops_gives_no_verdict_without_trips);
    tcase_add_loop_test(tests, noise_flips_no_verdict, 0, (int)G_N_ELEMENTS(noises));
    tcase_add_test(tests, no_worker_compiles_beside_a_gpus_first_launches);
    tcase_add_test(tests, rusticl_gives_no_verdict_from_its_fake_timestamps);
}
