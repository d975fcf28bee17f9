/* The gate and `clprobe diff`, over updates that the scripted driver plays. */
#include <signal.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

#define STORE(folder) expect(0, "yes", "--all-platforms", "--results=" folder, "a.cl", "c.cl")
#define GATE_ON(...) __VA_ARGS__, "--results=results", "--baseline=results", "a.cl", "c.cl"
#define GATE GATE_ON("--all-platforms")

static const char WORSE[] = "device name=Card driver=2\ncost kernel=plain source=a.cl trip=1000\n";

static const struct {
    const char *before, *after, *changes;
    int status;
} updates[] = {
    {"", "", "unchanged unchanged", 0},
    {"", "cost noise=0.02 factor=1.05", "unchanged unchanged", 0},
    {"", "cost source=a.cl launch=3000000", "regressed regressed", 1},
    {"", "cost source=a.cl launch=4000", "unchanged unchanged", 0},
    {"", "cost source=a.cl factor=1.15", "regressed regressed", 1},
    {"", "cost kernel=hand source=a.cl trip=115", "regressed regressed", 1},
    {"", "cost kernel=control source=a.cl trip=5000", "unchanged unchanged", 0},
    {"cost kernel=plain source=a.cl trip=1000", "cost kernel=plain source=a.cl trip=9000",
     "regressed regressed", 1},
    {"", "cost kernel=plain source=a.cl trip=1000", "regressed regressed", 1},
    {"", "cost kernel=plain source=a.cl shape=parallel trip=400", "regressed unchanged", 1},
    {"cost kernel=plain source=a.cl trip=1000", "", "improved improved", 0},
    {"", "cost source=a.cl factor=5", "regressed regressed", 1},
    {"", "cost kernel=plain source=a.cl trip=900\ncost kernel=hand source=a.cl trip=900",
     "regressed regressed", 1},
    {"", "output kernel=hand source=a.cl value=2", "regressed regressed", 1},
    {"", "crash at=build source=a.cl", "regressed regressed", 1},
    {"", "error at=build source=a.cl code=-11", "regressed regressed", 1},
};

START_TEST(an_update_is_judged_although_it_renames_the_device)
{
    set_scene("device name='Card (old)' driver=1\n%s\n", updates[_i].before);
    STORE("old");
    g_autofree char *script =
        g_strconcat("device name='Card (new)' driver=2\n", updates[_i].after, NULL);
    script_driver("acme", script);
    outcome_free(CLPROBE("--results=new", "a.cl", "c.cl"));
    g_autoptr(Outcome) outcome = CLPROBE("diff", "old", "new", "--format=csv");
    assert_status(outcome, updates[_i].status);
    check_column(outcome, "a", "change", updates[_i].changes, __FILE__, __LINE__);
    check_column(outcome, "c", "change", "^unchanged unchanged$", __FILE__, __LINE__);
}
END_TEST

START_TEST(the_gate_fails_until_the_change_is_accepted)
{
    set_scene("device name=Card driver=1\n");
    STORE("results");
    expect(0, "Passed", GATE);
    script_driver("acme", WORSE);
    expect(1, "measuring 2 changed cells again", GATE);
    expect(1, "clprobe accept 'results'", GATE);
    expect(0, "no 10x", "--results=results", "a.cl", "bad.cl", "c.cl", "--format=md",
           "--options=", "--options=-DX");
    expect(1, "yes -> no", GATE);
    expect(0, "accepted Card", "accept");
    expect(0, "Passed", GATE);
}
END_TEST

START_TEST(a_kernel_that_never_ran_is_no_plain_pass)
{
    set_scene("device\n");
    write_file("piped.cl", "/*!\nskip: not captured: it takes a pipe\n!*/\n");
    expect(0, "yes", "--results=results", "--shape=single", "a.cl");
    expect(0, "Passed, but not every cell could be judged: 1 new, 1 skipped", "--baseline=results",
           "--results=results", "--shape=single", "a.cl", "piped.cl");
    expect(0, "Passed, but not every cell could be judged: 1 skipped", "--baseline=results",
           "--shape=single", "a.cl", "piped.cl");
}
END_TEST

START_TEST(a_fluke_is_measured_again_and_raises_no_alarm)
{
    set_scene("device\n");
    STORE("results");
    script_driver("acme", "device\nmark at=close name=calm\ncost kernel=plain trip=1000\ncost "
                          "kernel=plain marked=calm trip=100\n");
    expect(0, "measuring 4 changed cells again", GATE);
}
END_TEST

static void assert_gate_loses_the_second_device(void)
{
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--format=csv");
    assert_status(outcome, 1);
    check_column(outcome, "a", "change", "^lost lost unchanged unchanged$", __FILE__, __LINE__);
}

START_TEST(identical_cards_stay_two_and_a_lost_one_fails)
{
    set_scene("device name=Card\ndevice name=Card\n");
    STORE("results");
    script_driver("acme", "device name=Card driver=2\n");
    assert_gate_loses_the_second_device();
    script_driver("acme", "platform\n");
    expect(1, "The device has gone", GATE);
}
END_TEST

START_TEST(a_changed_source_is_incomparable_and_nothing_in_common_fails)
{
    set_scene("device\n");
    STORE("old");
    assert_shell("echo '#define EDITED' >>a.cl", "");
    STORE("new");
    expect(0, "a,single,,timing,ok,yes", "diff", "old", "new", "--format=csv");
    expect(0, "incomparable", "diff", "old", "new");
    expect(1, "nothing in common", "diff", "old", "new", "--probe=a", "--format=md");
    expect(0, "yes", "--results=fewer", "c.cl");
    expect(1, "lost", "diff", "old", "fewer");
}
END_TEST

START_TEST(junit_and_markdown_carry_the_regression)
{
    set_scene("device name=Card driver=1\n");
    STORE("results");
    script_driver("acme", WORSE);
    expect(1, "| plain | 100 ns | 1 us | trip | **10x** | yes -&gt; no |", GATE, "--junit=gate.xml",
           "--format=md");
    if (have_program("xmllint"))
        assert_shell("xmllint --xpath 'concat(count(//testcase), count(//failure), "
                     "//testsuite/@failures)' gate.xml",
                     "422");
}
END_TEST

START_TEST(every_format_shows_both_times_and_the_factor_worst_first)
{
    static const char *const formats[] = {"--format=table", "--format=md",   "--format=html",
                                          "--format=csv",   "--format=json", "--junit=-"};
    set_scene("device\ncost kernel=plain source=a.cl trip=1000\n");
    expect(0, "", "--results=old", "--shape=single", THREE_PROBES);
    script_driver(
        "acme",
        "device driver=2\ncost kernel=plain source=a.cl trip=3000\n"
        "cost kernel=plain source=c.cl trip=11700\ncost kernel=hand source=bad.cl trip=20\n");
    expect(0, "", "--results=new", "--shape=single", THREE_PROBES);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const bool raw = i == 3 || i == 4;
        g_autoptr(Outcome) outcome =
            CLPROBE("diff", "old", "new", formats[i], i == 5 ? "--output=text" : "--output=-");
        assert_status(outcome, 1);
        const char *pattern =
            raw ? "117\\b.*\\b100\\b.*\\b11700\\b.*\\b3\\b.*\\b1000\\b.*\\b3000\\b"
                : "100 ns.*11.7 us.*117x.*1 us.*3 us.*3.0x";
        ck_assert_msg(g_regex_match_simple(pattern, outcome->out, G_REGEX_DOTALL, 0), "%s",
                      outcome->out);
    }
    expect(0, "worse verdict, no slower", "diff", "old", "new", "--probe=bad");
    expect(0, "Passed", "diff", "old", "new", "--probe=a", "--threshold=250");
    expect(2, "a percentage above 0", "diff", "old", "new", "--threshold=-5");
}
END_TEST

START_TEST(a_burst_that_outlasts_a_cell_hides_no_slowdown)
{
    /* Whichever cell is timed first meets the burst, and no later pass does. */
    set_scene("device\nmark at=launch source=c.cl name=calm\ncost factor=1.5\ncost marked=calm "
              "factor=1\n");
    expect(0, "", "--results=results", "--jobs=1", "--shape=single", "a.cl", "c.cl");
    script_driver("acme", "device\ncost factor=1.5\n");
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--shape=single", "--format=csv");
    assert_columns(outcome, "change slowdown", "regressed,1.5 regressed,1.5");
}
END_TEST

START_TEST(new_spills_in_generated_code_are_a_regression)
{
    enter_sandbox();
    assert_shell("cp '" SOURCE_DIR "'/tests/run/format-1.json old.json\n"
                 "sed -E '/\"evidence\":\"code\"/s/\"spill_bytes\":0/\"spill_bytes\":64/' old.json "
                 ">new.json",
                 "");
    expect(1, "plain spills 64 bytes, was 0", "diff", "old.json", "new.json", "--format=csv");
    expect(0, "improved", "diff", "new.json", "old.json");
}
END_TEST

START_TEST(a_copy_of_the_baseline_does_not_stand_in_for_a_lost_device)
{
    set_scene("device name=Card\ndevice name=Other\n");
    STORE("results");
    assert_shell("cp -r results before", "");
    expect(0, "Passed", "diff", "before", "results");
    script_driver("acme", "device name=Card driver=2\n");
    STORE("results");
    expect(1, "The device has gone", "diff", "before", "results");
}
END_TEST

START_TEST(a_copy_of_the_baseline_does_not_stand_in_for_a_lost_probe)
{
    set_scene("device\n");
    STORE("results");
    assert_shell("cp -r results before", "");
    expect(0, "", "--results=results", "a.cl");
    expect(1, "2 lost", "diff", "before", "results");
}
END_TEST

START_TEST(what_was_not_gated_is_named)
{
    set_scene("device name=Card\ndevice name=Other\n");
    STORE("results");
    g_autoptr(Outcome) outcome = CLPROBE("--baseline=results", "a.cl");
    assert_holds(outcome->out, "not run: c.");
    assert_holds(outcome->err, "Other has a baseline, but was not gated");
}
END_TEST

START_TEST(another_count_of_compute_units_hides_no_slowdown)
{
    set_scene("device units=2\n");
    STORE("results");
    script_driver("acme", "device units=4 driver=2\ncost source=a.cl factor=50\n");
    g_autoptr(Outcome) outcome = CLPROBE(GATE, "--shape=parallel", "--format=csv");
    assert_columns(outcome, "probe change result", "a,regressed,unclear c,unclear,unclear");
}
END_TEST

static const char *const damages[] = {"truncate -s 900 results/*/other/*/*.json",
                                      "rm -r results/*/other && ln -s gone results/run.json"};

START_TEST(a_damaged_baseline_passes_nothing)
{
    set_scene("device name=Card\ndevice name=Other\n");
    STORE("results");
    STORE("new");
    assert_shell(damages[_i], "");
    expect(2, "not every run in results can be read", GATE);
    expect(2, "not every run in results could be read", "diff", "results", "new");
    assert_shell("$CLPROBE report results/*/*/*/*.json 2>/dev/null | head -n 1", "Card (acme 1.0)");
}
END_TEST

START_TEST(a_device_on_which_nothing_can_be_told_any_more_is_lost)
{
    set_scene("device name=Card\ndevice name=Other\n");
    STORE("results");
    script_driver("acme", "device name=Card\ndevice name=Other\ncost device=Other limit=20\n");
    assert_gate_loses_the_second_device();
}
END_TEST

START_TEST(a_fault_can_be_accepted_though_its_words_differ_each_time)
{
    set_scene("device\n");
    g_autofree char *home = g_canonicalize_filename("home", NULL);
    g_setenv("HOME", home, TRUE);
    STORE("results");
    for (int address = 1; address <= 2; address++) {
        g_autofree char *script = g_strdup_printf(
            "device\nprint at=exit text='bad free of 0x7f%d0 in %s/lib.so'\ncrash at=exit\n",
            address, home);
        script_driver("acme", script);
        expect(address == 1, "bad free", GATE);
        expect(0, "accepted", "accept");
    }
}
END_TEST

START_TEST(a_lasting_driver_fault_can_be_accepted)
{
    set_scene("device\n");
    STORE("results");
    script_driver("acme", "device\ncrash at=exit\n");
    expect(1, "", "--results=new", "a.cl", "c.cl");
    expect(1, "a driver failed", "diff", "results", "new");
    expect(0, "Passed", "diff", "new", "new");
    expect(1, "a driver failed", GATE);
    ck_assert(file_holds("results/acme/README.md", "failed the gate"));
    expect(0, "accepted", "accept");
    ck_assert(!file_holds("results/acme/README.md", "failed the gate"));
    expect(0, "Passed", GATE);
    expect(0, "Passed", GATE);
}
END_TEST

START_TEST(a_mismatch_that_comes_and_goes_fails_the_gate)
{
    set_scene("device\n");
    STORE("results");
    script_driver("acme", "device\nmark at=close name=mended\n"
                          "output kernel=hand source=a.cl value=2\noutput marked=mended value=1\n");
    expect(1, "a failed, but not when it was run again", "--results=results", "--baseline=results",
           "a.cl", "--shape=single");
}
END_TEST

START_TEST(a_lost_device_is_missed_however_it_was_named)
{
    set_scene("device name=First\ndevice name=Second\n");
    STORE("results");
    script_driver("acme", "device name=Second\n");
    expect(1, "The device has gone", GATE_ON("-d", "0:0"));
    expect(2, "no device matches 'third'", GATE_ON("-d", "second", "-d", "third"));
    expect(1, "4 unchanged", GATE_ON("-d", "first", "-d", "second"));
    expect(0, "accepted the loss of First", "accept");
    expect(0, "Passed", GATE_ON("-d", "first", "-d", "second"));
}
END_TEST

START_TEST(an_interrupted_gate_passes_in_no_format)
{
    set_scene("device name=Card\ndevice name=Other\n");
    STORE("results");
    script_driver("acme", "device name=Card driver=2\ndevice name=Other driver=2\n"
                          "journal at=build device=Other\nhang at=build device=Other\n");
    Background gate = START_CLPROBE(GATE, "--timeout=900", "--junit=gate.xml");
    await(file_holds("drivers/acme.so.journal", "\n"));
    kill(gate.pid, SIGTERM);
    g_autoptr(Outcome) outcome = finish_program(&gate);
    assert_status(outcome, 128 + SIGTERM);
    assert_holds(outcome->out, "Failed: the gate was interrupted.");
    ck_assert(file_holds("gate.xml", "<failure"));
    g_autoptr(Outcome) accepted = CLPROBE("accept");
    assert_lacks(accepted->out, "driver 2");
}
END_TEST

START_TEST(the_data_tell_an_open_failure_from_an_accepted_one)
{
    set_scene("device\ncrash at=build source=a.cl\n");
    expect(1, "crashed", "--results=results", "--shape=single", "a.cl", "c.cl");
    g_autoptr(Outcome) open = CLPROBE(GATE, "--shape=single", "--format=csv");
    assert_status(open, 1);
    assert_columns(open, "probe change fails", "a,unchanged,yes c,unchanged,no");
    expect(0, "accepted", "accept");
    g_autoptr(Outcome) accepted = CLPROBE(GATE, "--shape=single", "--format=csv");
    assert_status(accepted, 0);
    assert_columns(accepted, "fails", "no no");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_data_tell_an_open_failure_from_an_accepted_one);
    tcase_add_test(tests, an_interrupted_gate_passes_in_no_format);
    tcase_add_test(tests, a_copy_of_the_baseline_does_not_stand_in_for_a_lost_device);
    tcase_add_test(tests, a_copy_of_the_baseline_does_not_stand_in_for_a_lost_probe);
    tcase_add_test(tests, what_was_not_gated_is_named);
    tcase_add_test(tests, another_count_of_compute_units_hides_no_slowdown);
    tcase_add_loop_test(tests, a_damaged_baseline_passes_nothing, 0, (int)G_N_ELEMENTS(damages));
    tcase_add_test(tests, a_device_on_which_nothing_can_be_told_any_more_is_lost);
    tcase_add_test(tests, a_fault_can_be_accepted_though_its_words_differ_each_time);
    tcase_add_test(tests, a_lasting_driver_fault_can_be_accepted);
    tcase_add_test(tests, a_mismatch_that_comes_and_goes_fails_the_gate);
    tcase_add_test(tests, a_lost_device_is_missed_however_it_was_named);
    tcase_add_loop_test(tests, an_update_is_judged_although_it_renames_the_device, 0,
                        (int)G_N_ELEMENTS(updates));
    tcase_add_test(tests, the_gate_fails_until_the_change_is_accepted);
    tcase_add_test(tests, a_kernel_that_never_ran_is_no_plain_pass);
    tcase_add_test(tests, a_fluke_is_measured_again_and_raises_no_alarm);
    tcase_add_test(tests, identical_cards_stay_two_and_a_lost_one_fails);
    tcase_add_test(tests, a_changed_source_is_incomparable_and_nothing_in_common_fails);
    tcase_add_test(tests, junit_and_markdown_carry_the_regression);
    tcase_add_test(tests, every_format_shows_both_times_and_the_factor_worst_first);
    tcase_add_test(tests, a_burst_that_outlasts_a_cell_hides_no_slowdown);
    tcase_add_test(tests, new_spills_in_generated_code_are_a_regression);
}
