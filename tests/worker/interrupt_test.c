/* Signals, a full disk and other runs lose nothing, and leave nothing behind. */
#include <signal.h>
#include <stdlib.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};

static bool has_stored_a_cell(void)
{
    g_autofree char *found = shell("grep -rls --include='*.json' '\"shape\"' results || true");
    return *found;
}

/* A dead process that nobody has waited for has no command line. */
static bool is_running(const char *journal)
{
    g_autofree char *path =
        g_strdup_printf("/proc/%ld/cmdline", strtol(strchr(journal, ' '), NULL, 10));
    return file_holds(path, "clprobe");
}

START_TEST(finished_cells_are_kept_as_an_incomplete_run)
{
    set_scene("device\njournal at=build source=bad.cl\nhang at=build source=bad.cl\n");
    Background run = START_CLPROBE("--results=results", "-j1", "--timeout=900", THREE_PROBES);
    await(file_holds("drivers/acme.so.journal", "\n") && has_stored_a_cell());
    kill(run.pid, signals[_i]);
    g_autoptr(Outcome) outcome = finish_program(&run);
    assert_status(outcome, 128 + signals[_i]);
    g_autofree char *journal = driver_journal("acme");
    await(!is_running(journal));

    expect(0, "incomplete", "report");
    g_autoptr(Outcome) report = CLPROBE("report", "--format=csv");
    assert_findings(report, "a", "yes( yes)?");
    expect(0, "yes", "--results=results", "c.cl");
    assert_shell("ls -A tmp; find results -name '.*'", "");
}
END_TEST

START_TEST(a_stop_longer_than_the_time_limit_is_no_timeout)
{
    set_scene("device\njournal at=build\ndelay at=build seconds=1\n");
    Background run = START_CLPROBE("--format=csv", "--timeout=10", "a.cl");
    await(file_holds("drivers/acme.so.journal", "\n"));
    kill(run.pid, SIGSTOP);
    g_usleep((gulong)11 * G_USEC_PER_SEC);
    kill(run.pid, SIGCONT);
    g_autoptr(Outcome) outcome = finish_program(&run);
    assert_findings(outcome, "a", "yes yes");
}
END_TEST

/* A limit on the size of files fails writes as a full disk does. */
START_TEST(a_full_disk_leaves_stored_files_whole_and_prints_the_cells)
{
    set_scene("device\n");
    expect(0, "yes", "--results=results", "a.cl");
    assert_shell("cp -R results before\n"
                 "(ulimit -f 1; $CLPROBE --results results --format csv c.cl 2>&1; echo status $?) "
                 "| cat >printed\n"
                 "grep -c -e ',c,.*,yes,' -e 'status 2' printed; grep -q 'cannot write' printed\n"
                 "find results -name '.*'; diff -r before results -x README.md; tail -n 1 "
                 "results/README.md | wc -l",
                 "3\n1");
}
END_TEST

START_TEST(two_runs_take_turns_on_a_device_and_share_a_folder)
{
    set_scene("device\njournal at=launch\n");
    Background first = START_CLPROBE("--results=results", "a.cl");
    Background second = START_CLPROBE("--results=results", "c.cl");
    g_autoptr(Outcome) one = finish_program(&first);
    g_autoptr(Outcome) other = finish_program(&second);
    assert_status(one, 0);
    assert_status(other, 0);
    assert_shell("cut -d' ' -f3 drivers/acme.so.journal | uniq | wc -l", "2");
    assert_shell("grep -cE '^\\| [ac] \\| yes' results/README.md", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, finished_cells_are_kept_as_an_incomplete_run, 0,
                        (int)G_N_ELEMENTS(signals));
    tcase_add_test(tests, a_stop_longer_than_the_time_limit_is_no_timeout);
    tcase_add_test(tests, a_full_disk_leaves_stored_files_whole_and_prints_the_cells);
    tcase_add_test(tests, two_runs_take_turns_on_a_device_and_share_a_folder);
}
