/* No command replaces a file that it reads or a run file, and a failed write loses nothing. */
#include <unistd.h>

#include "results/store.h"
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

enum { MOST_WORDS = 8 };

static void set_files(void)
{
    set_scene("device\n");
    expect(0, "", "a.cl", "--results=runs");
    g_autoptr(GPtrArray) runs = store_list((const char *const[]){"runs", NULL}, NULL);
    g_autofree char *run = read_file(runs->pdata[0]);
    write_file("runs/copy.json", run);
    write_file("run.json", run);
    run[strlen(run) / 2] = '\0';
    write_file("half.json", run);
    write_file("table.txt", "// included\n");
    write_file("mine.kernel", "#include \"table.txt\"\n#include \"a.cl\"\n");
    ck_assert_int_eq(symlink("table.txt", "link"), 0);
}

static const struct {
    const char *victim, *refusal, *command[MOST_WORDS];
} overwrites[] = {
    {"a.cl", "a source or an input", {"explain", "a.cl", "-o", "a.cl"}},
    {"c.cl", "a source or an input", {"--junit", "c.cl", "a.cl"}},
    {"mine.kernel", "a source or an input", {"mine.kernel", "-o", "./mine.kernel"}},
    {"table.txt", "a source or an input", {"mine.kernel", "-o", "table.txt"}},
    {"table.txt", "a source or an input", {"probes", "mine.kernel", "-o", "link"}},
    {"run.json", "a run file", {"a.cl", "--baseline", "run.json", "-o", "run.json"}},
    {"run.json", "a run file", {"a.cl", "--baseline", "run.json", "--junit", "run.json"}},
    {"run.json", "a run file", {"devices", "-o", "run.json"}},
    {"half.json", "a run file", {"a.cl", "-o", "half.json"}},
    {"runs/copy.json", "a run file", {"report", "runs", "-o", "runs/copy.json"}},
    {"runs/copy.json", "a run file", {"explain", "a.cl", "runs", "-o", "runs/copy.json"}},
    {"runs/copy.json", "a run file", {"diff", "run.json", "runs", "--junit", "runs/copy.json"}},
    {"table.txt", "the same file", {"a.cl", "-o", "link", "--junit", "runs/../table.txt"}},
};

START_TEST(an_input_or_a_run_is_never_replaced)
{
    set_files();
    const char *command[MOST_WORDS + 1] = {CLPROBE_BINARY};
    memcpy(command + 1, overwrites[_i].command, sizeof overwrites[_i].command);
    g_autofree char *before = read_file(overwrites[_i].victim);
    g_autoptr(Outcome) outcome = run_program(command);
    assert_status(outcome, 2);
    assert_holds(outcome->err, overwrites[_i].refusal);
    g_autofree char *after = read_file(overwrites[_i].victim);
    ck_assert(g_str_equal(before, after));
}
END_TEST

START_TEST(two_outputs_need_two_files)
{
    set_scene("device\n");
    expect(2, "the same file", "a.cl", "-o", "new.xml", "--junit", "./new.xml");
    expect(0, "", "a.cl", "-o", "/dev/null", "--junit", "/dev/null");
}
END_TEST

START_TEST(an_earlier_report_is_replaced)
{
    set_files();
    for (int i = 0; i < 2; i++)
        expect(0, "", "report", "runs", "--format=json", "-o", "runs/report.json");
    ck_assert(file_holds("runs/report.json", "\"verdict\""));
}
END_TEST

START_TEST(a_links_target_is_replaced_whole_or_not_at_all)
{
    enter_sandbox();
    write_file("far/target.txt", "as it was\n");
    ck_assert_int_eq(symlink("far/target.txt", "link"), 0);
    g_autoptr(Outcome) full = run_program((const char *const[]){
        "prlimit", "--fsize=100", CLPROBE_BINARY, "probes", "-o", "link", NULL});
    assert_status(full, 2);
    ck_assert(file_holds("far/target.txt", "as it was"));

    expect(0, "", "probes", "-o", "link");
    ck_assert(file_holds("far/target.txt", "licm/founding"));
    ck_assert(g_file_test("link", G_FILE_TEST_IS_SYMLINK));
}
END_TEST

START_TEST(help_is_a_command)
{
    enter_sandbox();
    expect(0, "clprobe devices", "help");
    expect(0, "--target", "help", "inspect");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_input_or_a_run_is_never_replaced, 0,
                        (int)G_N_ELEMENTS(overwrites));
    tcase_add_test(tests, two_outputs_need_two_files);
    tcase_add_test(tests, an_earlier_report_is_replaced);
    tcase_add_test(tests, a_links_target_is_replaced_whole_or_not_at_all);
    tcase_add_test(tests, help_is_a_command);
}
