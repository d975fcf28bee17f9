/* Reports in each format, and text from drivers that must stay text in all of them. */
#include "format/terminal.h"
#include "run/file.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/stored.h"
#include "support/suite.h"

static void store_a_hostile_run(void)
{
    set_scene("platform vendor=../up name=../up\n"
              "device name='=CMD(1)|<b>\"x\"</script>\033[2J' driver=../../..\n");
    expect(0, "yes", "--results=results", "a.cl");
}

START_TEST(names_stay_text)
{
    store_a_hostile_run();
    assert_shell("find . -name '*.json' | awk -F/ '{ print $2, NF }'", "results 6");
    expect(0, "\"'=CMD(1)|<b>\"\"x\"\"</script>?[2J\"", "report", "--format=csv");
    expect(0, "CMD(1)\\|&lt;b&gt;", "report", "--format=md");
    assert_shell("$CLPROBE report | grep -c $'\\033' || true", "0");
    assert_shell("$CLPROBE report --format html | grep -o -e '<b>\\\\*\"' -e '</script>' | xargs",
                 "</script> </script>");
    if (have_program("xmllint") && have_program("jq"))
        assert_shell("$CLPROBE report --junit out.xml --format json | jq -r '.cells[0].verdict'; "
                     "xmllint --noout out.xml",
                     "yes");
}
END_TEST

START_TEST(csv_has_the_promised_columns)
{
    set_scene("device\ncost kernel=plain trip=1000\n");
    g_autoptr(Outcome) outcome = CLPROBE("--format=csv", "a.cl");
    ck_assert(g_str_has_prefix(outcome->out,
                               "vendor,device,driver,probe,shape,options,evidence,status,"
                               "verdict,speedup,speedup_low,speedup_high,note,"));
    ck_assert(probe_figure(outcome, "a", "speedup_low") <= probe_figure(outcome, "a", "speedup"));
    ck_assert(probe_figure(outcome, "a", "speedup") <= probe_figure(outcome, "a", "speedup_high"));
}
END_TEST

START_TEST(a_fleet_is_merged_and_a_dissenter_is_shown)
{
    set_scene("device\n");
    expect(0, "yes", "--results=one", "a.cl");
    script_driver("acme", "device\ncost kernel=plain trip=1000\n");
    expect(0, "no", "--results=two", "a.cl");
    move_to_machine("two", "other");
    g_autoptr(Outcome) outcome = CLPROBE("report", "--format=csv", "one", "two");
    assert_findings(outcome, "a", "no no");
    assert_note(outcome, "a", "machines disagree: yes on 1 .*no on 1 \\(other\\)");
}
END_TEST

START_TEST(a_sweep_shows_its_growth_against_the_expected)
{
    set_scene("device\ncost kernel=plain source='N 2' trip=200\ncost kernel=plain source='N 4' "
              "trip=1600\n");
    write_file("size.cl",
               "/*!\nsweep: N 2 4\ngrowth: 2\n!*/\nkernel void plain(); kernel void hand();\n");
    expect(0, "grows as N^3.00 (one work-item); N^2 was expected", "--shape=single", "size.cl");
}
END_TEST

START_TEST(explain_shows_source_evidence_listings_and_advice)
{
    g_autoptr(Outcome) outcome =
        CLPROBE("explain", "--all-rows", "licm/guarded", SOURCE_DIR "/tests/run/format-1.json");
    assert_status(outcome, 0);
    assert_holds(outcome->out, "kernel void control(");
    assert_holds(outcome->out, "H100");
    assert_holds(outcome->out, "The generated code of licm/guarded, in sass.");
    assert_holds(outcome->out, "Advice: ");
    assert_lacks(outcome->out, "licm/float/exp");
}
END_TEST

START_TEST(explain_finds_a_users_probe_in_stored_runs)
{
    set_scene("device\n");
    expect(0, "No stored run", "explain", "a.cl");
    expect(0, "yes", "--results=results", "a.cl");
    expect(0, "plain: as you would write it", "explain", "a");
    expect(0, "KERNEL(plain, a)", "explain", "--all-rows", "a");
}
END_TEST

START_TEST(explain_gives_a_file_only_its_own_results)
{
    set_scene("device\n");
    assert_shell("cp a.cl memory.cl; cp a.cl a.ocl", "");
    expect(0, "No stored run", "explain", "memory.cl", SOURCE_DIR "/results/nvidia");
    expect(0, "yes", "--results=results", "memory.cl");
    expect(0, "Yes: the compiler", "explain", "memory.cl", SOURCE_DIR "/results/nvidia", "results");
    expect(0, "No stored run", "explain", "a.ocl");
    expect(0, "`clprobe --probe licm/guarded`", "explain", "licm/guarded");
}
END_TEST

START_TEST(explain_warns_of_an_edit_before_the_loops_and_only_then)
{
    set_scene("device\n");
    write_file("inc/n.h", "#define N 1\n");
    assert_shell("echo '#include \"n.h\"' >>a.cl", "");
    expect(0, "yes", "--results=results", "-Iinc", "a.cl");
    g_autoptr(Outcome) same = CLPROBE("explain", "a.cl");
    assert_lacks(same->out, "another version");
    write_file("inc/n.h", "#define N 2\n");
    g_autoptr(Outcome) edited = CLPROBE("explain", "a.cl");
    assert_holds(edited->out, "another version");
    assert_holds(strstr(edited->out, "another version"), "plain: as you would write it");
}
END_TEST

START_TEST(where_timing_and_code_disagree_both_are_shown)
{
    enter_sandbox();
    g_autoptr(Run) run = run_read(SOURCE_DIR "/tests/run/format-1.json", NULL);
    for (guint i = 0; i < run->cells->len; i++) {
        Measurement *variants = ((Cell *)run->cells->pdata[i])->variants;
        variants[ROLE_PLAIN].loop_work = variants[ROLE_HAND].loop_work;
        variants[ROLE_PLAIN].loop_accesses = variants[ROLE_HAND].loop_accesses;
    }
    g_autofree char *text = run_to_text(run);
    write_file("run.json", text);
    expect(0, "; code: yes", "report", "--format=md", "run.json");
}
END_TEST

START_TEST(a_long_name_is_wrapped_between_its_parts)
{
    g_auto(GStrv) lines = terminal_lines("builtin/binary/distance", 20);
    ck_assert_str_eq(lines[0], "builtin/binary/");
    ck_assert_str_eq(lines[1], "distance");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_long_name_is_wrapped_between_its_parts);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, csv_has_the_promised_columns);
    tcase_add_test(tests, a_fleet_is_merged_and_a_dissenter_is_shown);
    tcase_add_test(tests, a_sweep_shows_its_growth_against_the_expected);
    tcase_add_test(tests, explain_shows_source_evidence_listings_and_advice);
    tcase_add_test(tests, explain_finds_a_users_probe_in_stored_runs);
    tcase_add_test(tests, explain_gives_a_file_only_its_own_results);
    tcase_add_test(tests, explain_warns_of_an_edit_before_the_loops_and_only_then);
    tcase_add_test(tests, where_timing_and_code_disagree_both_are_shown);
}
