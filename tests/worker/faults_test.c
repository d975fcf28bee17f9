/* A fault belongs to the probe or the driver that caused it, and the rest finishes. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

static const struct {
    const char *fault, *findings, *note;
} faults[] = {
    {"crash at=build source=bad.cl", "crashed crashed", "while compiling bad: the worker died"},
    {"quit at=build source=bad.cl", "crashed crashed", "exited with status 0"},
    {"error at=build source=bad.cl code=-11", "build-failed build-failed", "the script refuses it"},
    {"crash at=launch source=bad.cl", "crashed crashed", "while running bad"},
    {"crash at=launch source=bad.cl shape=parallel", "yes crashed", "while running bad"},
    {"crash at=launch source=bad.cl trips_above=50", "crashed crashed", "while running bad"},
    {"error at=launch source=bad.cl code=-5", "crashed crashed", "OUT_OF_RESOURCES"},
    {"error at=wait source=bad.cl code=-5", "crashed crashed", "OUT_OF_RESOURCES"},
    {"output kernel=hand source=bad.cl value=2", "mismatch mismatch",
     "out\\[0\\] differs: plain gives 1, hand gives 2"},
    {"output kernel=hand source=bad.cl value=2 trips_above=50", "mismatch mismatch",
     "out\\[0\\] differs"},
    {"output source=bad.cl value=none", "mismatch mismatch", "never written"},
    {"output source=bad.cl value=nan", "mismatch mismatch", "all NaN"},
    {"hang at=build source=bad.cl", "timeout timeout", "while compiling bad"},
    {"hang at=launch source=bad.cl", "timeout timeout", "while running bad"},
};

static void play_fault(int index, const char *type)
{
    set_scene("device type=%s\n%s\n", type, faults[index].fault);
    const bool hangs = g_str_has_prefix(faults[index].fault, "hang");
    g_autoptr(Outcome) outcome =
        CLPROBE("--format=csv", "-j2", hangs ? "--timeout=10" : "--timeout=600", THREE_PROBES);
    assert_status(outcome, 1);
    g_autofree char *findings = probe_column(outcome, "bad", "finding");
    ck_assert_str_eq(findings, faults[index].findings);
    assert_note(outcome, "bad", faults[index].note);
    assert_findings(outcome, "a", "yes yes");
    assert_findings(outcome, "c", "yes yes");
    g_autoptr(GPtrArray) left = files_under("tmp");
    ck_assert_uint_eq(left->len, 0);
}

START_TEST(on_a_gpu_only_the_guilty_probe_fails)
{
    play_fault(_i, "gpu");
}
END_TEST

START_TEST(in_a_merged_program_only_the_guilty_probe_fails)
{
    play_fault(_i, "cpu");
}
END_TEST

START_TEST(a_probe_is_not_blamed_for_an_earlier_ones_damage)
{
    set_scene("device\ncrash at=launch source=c.cl ran=bad.cl\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "-j1", THREE_PROBES);
    assert_status(outcome, 1);
    assert_findings(outcome, "c", "yes yes");
    assert_holds(outcome->err, "it ran cleanly alone");
}
END_TEST

START_TEST(a_reset_of_the_device_fails_only_the_probe_that_caused_it)
{
    set_scene("device\nmark at=launch source=bad.cl name=reset\nerror at=launch "
              "source=bad.cl\nerror at=launch since=reset\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "-j3", "bad.cl", "a.cl", "c.cl");
    assert_findings(outcome, "bad", "crashed crashed");
    assert_findings(outcome, "a", "yes yes");
    assert_findings(outcome, "c", "yes yes");
}
END_TEST

START_TEST(a_lost_card_is_not_replaced_by_its_neighbour)
{
    set_scene("device name=Card until=gone\ndevice name=Card\nmark at=launch source=bad.cl "
              "name=gone\ncrash at=launch source=bad.cl\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "-j1", "--device=0:0", THREE_PROBES);
    assert_findings(outcome, "a", "yes yes");
    assert_findings(outcome, "c", "crashed crashed");
    assert_note(outcome, "c", "a device has gone");
}
END_TEST

START_TEST(a_device_that_stays_hung_is_given_up)
{
    set_scene("device\nmark at=launch source=bad.cl name=hung\njournal at=launch source=c.cl\nhang "
              "at=launch marked=hung\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "-j1", "--timeout=10", THREE_PROBES);
    assert_findings(outcome, "a", "yes yes");
    assert_note(outcome, "c", "the device does not open");
    g_autofree char *journal = driver_journal("acme");
    ck_assert_str_eq(journal, "");
}
END_TEST

static const char *const late_faults[] = {"crash at=exit", "hang at=exit", "crash at=close",
                                          "crash at=release"};

START_TEST(a_fault_after_the_work_costs_no_cell)
{
    set_scene("device\n%s\n", late_faults[_i]);
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--timeout=20", "a.cl", "c.cl");
    assert_status(outcome, 1);
    assert_findings(outcome, "a", "yes yes");
    assert_findings(outcome, "c", "yes yes");
    assert_holds(outcome->err, "Scripted GPU: ");
}
END_TEST

START_TEST(a_device_that_does_not_open_fails_each_cell)
{
    set_scene("device\nerror at=context code=-2\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "a.cl");
    assert_status(outcome, 1);
    assert_note(outcome, "a", "does not open.*DEVICE_NOT_AVAILABLE");
}
END_TEST

START_TEST(what_a_kernel_prints_stays_out_of_the_results)
{
    set_scene("device\nprint at=launch text='{\"cell\": 1},x'\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "a.cl");
    assert_findings(outcome, "a", "yes yes");
    assert_lacks(outcome->out, "cell");
}
END_TEST

START_TEST(a_missing_extension_is_a_skip)
{
    set_scene("device extensions=none\n");
    expect(0, "skipped: the device lacks cl_khr_fp64", "--no-store", "--probe=licm/founding");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, on_a_gpu_only_the_guilty_probe_fails, 0, (int)G_N_ELEMENTS(faults));
    tcase_add_loop_test(tests, in_a_merged_program_only_the_guilty_probe_fails, 0,
                        (int)G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_probe_is_not_blamed_for_an_earlier_ones_damage);
    tcase_add_test(tests, a_reset_of_the_device_fails_only_the_probe_that_caused_it);
    tcase_add_test(tests, a_lost_card_is_not_replaced_by_its_neighbour);
    tcase_add_test(tests, a_device_that_stays_hung_is_given_up);
    tcase_add_loop_test(tests, a_fault_after_the_work_costs_no_cell, 0,
                        (int)G_N_ELEMENTS(late_faults));
    tcase_add_test(tests, a_device_that_does_not_open_fails_each_cell);
    tcase_add_test(tests, what_a_kernel_prints_stays_out_of_the_results);
    tcase_add_test(tests, a_missing_extension_is_a_skip);
}
