/* Bad input gets its cause and its exit status, and good input its table. */
#include <stdio.h>
#include <unistd.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"

static const struct {
    const char *first, *second, *cause;
} misuses[] = {
    {"--nonsense", "a.cl", "Unknown option --nonsense"},
    {"--device=9:9", "a.cl", "no device matches '9:9'"},
    {"--device=other", "a.cl", "0:0  Scripted GPU"},
    {"--shape=round", "a.cl", "single"},
    {"--timeout=0", "a.cl", "--timeout takes seconds"},
    {"--seed=-1", "a.cl", "--seed takes a whole number"},
    {"-Inowhere", "a.cl", "-I takes a folder, and 'nowhere' is none"},
    {"-D2X", "a.cl", "-D takes NAME or NAME=VALUE"},
    {"-DT=unsigned int", "a.cl", "without spaces"},
    {"--probe=nothing/*", NULL, "no probe matches"},
    {"missing.cl", NULL, "cannot read missing.cl"},
    {"--results=a.cl/below", "a.cl", "results folder"},
    {"--output=no/such/file", "a.cl", "cannot write no/such/file"},
    {"--junit=a.cl", "c.cl", "a.cl is a source or an input"},
    {"--baseline=nowhere", "a.cl", "nowhere"},
    {"diff", "a.cl", "usage: clprobe diff OLD NEW"},
    {"report", NULL, "cannot read results: there is no such folder here. Run `clprobe`"},
    {"reprot", NULL, "`clprobe --help` lists the commands"},
    {"--format=csv", "report", "the command comes before its options"},
    {"licm/float/sin", NULL, "give --probe"},
    {"a.cl", "plain", "give --probe"},
    {"a.cl", "-cl-mad-enable", "--options '-cl-mad-enable'"},
    {"explain", "licm/nothing", "no probe matches"},
    {"explain", "licm", "name one"},
    {"repro", "a.cl", "--output DIR"},
    {"inspect", "--target=nvidia:sm_90", "a target is amd:CHIP"},
};

START_TEST(misuse_is_refused_before_any_launch)
{
    set_scene("device\njournal at=launch\n");
    expect(2, misuses[_i].cause, misuses[_i].first, misuses[_i].second);
    g_autofree char *journal = driver_journal("acme");
    ck_assert_str_eq(journal, "");
}
END_TEST

START_TEST(without_a_device_it_says_what_to_install)
{
    set_scene("platform\n");
    expect(3, "pocl-opencl-icd", "a.cl");
    expect(3, "no device", "devices");
    ck_assert_int_eq(remove("drivers/acme.icd"), 0);
    expect(3, "no driver is registered", "--all-platforms", "--no-store");
}
END_TEST

START_TEST(help_version_and_probes_need_no_driver)
{
    set_scene("crash at=load\n");
    expect(0, "--all-platforms", "--help");
    expect(0, "clprobe " CLPROBE_VERSION, "--version");
    expect(0, "\nlicm/founding ", "probes");
    g_autoptr(Outcome) outcome = CLPROBE("probes", "--probe=LICM/nested", "--format=csv");
    assert_columns(outcome, "probe", "licm/nested/sin licm/nested/exp licm/nested/log");
}
END_TEST

static const char *const named_outputs[][3] = {{"--output=o.HTML", "o.HTML", "</html>"},
                                               {"--output=o.csv", "o.csv", "probe,"},
                                               {"--output=o.txt", "o.txt", "licm/guarded  "}};

START_TEST(an_outputs_suffix_gives_the_format_unless_one_is_named)
{
    const char *const *row = named_outputs[_i];
    set_scene("device\n");
    expect(0, "", "probes", "--probe=licm/guarded", row[0]);
    ck_assert(file_holds(row[1], row[2]));
    expect(0, "", "probes", "--probe=licm/guarded", row[0], "--format=md");
    ck_assert(file_holds(row[1], "| licm/guarded |"));
}
END_TEST

static const struct {
    const char *option, *devices;
} choices[] = {{"-j2", "Card"},
               {"--device=hOST", "Host"},
               {"--device=CPU", "Host"},
               {"--all-platforms", "Host Card"}};

START_TEST(the_default_is_the_first_gpu_and_a_name_chooses_in_any_case)
{
    set_scene("device name=Host type=cpu\ndevice name=Card\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("--format=csv", "--shape=single", choices[_i].option, "a.cl");
    assert_columns(outcome, "device", choices[_i].devices);
}
END_TEST

START_TEST(one_file_gets_its_figures_and_a_plain_answer)
{
    /* A card of its own, whose lock no other suite can make it wait for. */
    set_scene("device bus=%d\ncost kernel=plain trip=1000\n", getpid());
    g_autoptr(Outcome) outcome = CLPROBE("a.cl");
    assert_holds(outcome->out, "10.0x (");
    assert_holds(outcome->out, "No: the compiler does not optimise this, and by hand it is 10x");
    assert_lacks(outcome->out, "\033");
    ck_assert_str_eq(outcome->err, "");
    ck_assert(!g_file_test("results", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_long_table_is_a_summary_in_80_columns)
{
    set_scene("device\ncost kernel=plain source=\"FN tan\" trip=1000\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("--shape=single", "--probe=licm/f*-*", "--probe=licm/float", "--probe=licm/loop",
                "--probe=licm/d*");
    assert_status(outcome, 0);
    const char *table = outcome->out;
    g_autoptr(GPtrArray) too_wide = captures("^(.{81,})", table);
    ck_assert_msg(too_wide->len == 0, "%s", table);
    assert_holds(table, "what to do first");
    assert_holds(table, "licm/float/tan ");
    assert_lacks(table, "licm/float/cos");
    expect(0, "licm/float/cos", "report", "--all-rows");
}
END_TEST

START_TEST(an_illegal_hoist_is_not_blamed_on_the_compiler)
{
    set_scene("device\ncost kernel=plain trip=1000\n");
    expect(0, "The language forbids the compiler to hoist this",
           "--probe=licm/load-may-alias/bare");
}
END_TEST

START_TEST(option_sets_stand_side_by_side)
{
    set_scene("device\ncost kernel=plain trip=1000\ncost kernel=plain options=-DFAST trip=100\n");
    g_autoptr(Outcome) outcome = CLPROBE("--options=", "--options=-DFAST", "a.cl");
    g_autoptr(GPtrArray) table =
        captures("^(probe +no options +-DFAST\n(?:.*\n)?a +no 10x +yes)$", outcome->out);
    ck_assert_msg(table->len == 1, "%s", outcome->out);
}
END_TEST

START_TEST(folders_and_macros_join_each_option_set)
{
    set_scene("device\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "--shape=single", "--options", "-DA",
                                         "--options=", "-DB=1", "-D", "C", "-Idrivers", "a.cl");
    assert_holds(outcome->out, "-DA -I drivers -DB=1 -DC,");
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_uint_eq(rows->len, 2);
    for (guint i = 0; i < rows->len; i++)
        assert_holds(csv_value(rows, i, "options"), "-I drivers -DB=1 -DC");
}
END_TEST

static const struct {
    const char *terminal, *no_colour;
    bool coloured;
} terminals[] = {{"xterm", "", true}, {"xterm", "1", false}, {"dumb", "", false}};

START_TEST(a_terminal_gets_colour_and_a_progress_bar_unless_told_otherwise)
{
    set_scene("device\n");
    if (!have_program("script"))
        return;
    g_setenv("TERM", terminals[_i].terminal, TRUE);
    g_setenv("NO_COLOR", terminals[_i].no_colour, TRUE);
    g_autofree char *binary = g_shell_quote(CLPROBE_BINARY);
    g_autofree char *command = g_strconcat(binary, " a.cl", NULL);
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){"script", "-qec", command, "/dev/null", NULL});
    assert_status(outcome, 0);
    assert_holds(outcome->out, terminals[_i].coloured ? "\033[32myes" : "yes");
    if (terminals[_i].coloured)
        assert_holds(outcome->out, "0/1");
    else
        assert_lacks(outcome->out, "\033[32m");
}
END_TEST

START_TEST(a_check_counts_the_cells_that_agree)
{
    set_scene("device name=Card\noutput kernel=hand source=bad.cl value=2\n");
    expect(1, "Card: the outputs agree in 4 of 6 cells; 2 failed", "--check-only", THREE_PROBES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_check_counts_the_cells_that_agree);
    tcase_add_loop_test(tests, misuse_is_refused_before_any_launch, 0, (int)G_N_ELEMENTS(misuses));
    tcase_add_test(tests, without_a_device_it_says_what_to_install);
    tcase_add_test(tests, help_version_and_probes_need_no_driver);
    tcase_add_loop_test(tests, the_default_is_the_first_gpu_and_a_name_chooses_in_any_case, 0,
                        (int)G_N_ELEMENTS(choices));
    tcase_add_loop_test(tests, an_outputs_suffix_gives_the_format_unless_one_is_named, 0,
                        (int)G_N_ELEMENTS(named_outputs));
    tcase_add_test(tests, one_file_gets_its_figures_and_a_plain_answer);
    tcase_add_test(tests, a_long_table_is_a_summary_in_80_columns);
    tcase_add_test(tests, an_illegal_hoist_is_not_blamed_on_the_compiler);
    tcase_add_test(tests, folders_and_macros_join_each_option_set);
    tcase_add_test(tests, option_sets_stand_side_by_side);
    tcase_add_loop_test(tests, a_terminal_gets_colour_and_a_progress_bar_unless_told_otherwise, 0,
                        (int)G_N_ELEMENTS(terminals));
}
