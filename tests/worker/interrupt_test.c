/* Signals, a full disk and other runs lose nothing, and leave nothing behind. */
#include <signal.h>
#include <stdlib.h>

#include "support/cli.h"
#include "support/findings.h"
#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};

static bool has_stored_a_cell(void)
{
    g_autoptr(GPtrArray) files = files_under("results");
    for (guint i = 0; i < files->len; i++)
        if (g_str_has_suffix(files->pdata[i], ".json") && file_holds(files->pdata[i], "\"shape\""))
            return true;
    return false;
}

static void assert_nothing_is_left_behind(void)
{
    g_autoptr(GPtrArray) temporary = files_under("tmp");
    ck_assert_uint_eq(temporary->len, 0);
    g_autoptr(GPtrArray) stored = files_under("results");
    for (guint i = 0; i < stored->len; i++)
        assert_lacks((const char *)stored->pdata[i], "/.");
}

/* The name and the text of every stored file. */
static char *stored_files(void)
{
    g_autoptr(GPtrArray) files = files_under("results");
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_DIR) ? NULL : read_file(path);
        g_string_append_printf(all, "%s\n%s\n", path, text ? text : "");
    }
    return g_string_free(all, FALSE);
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
    g_autoptr(Outcome) next = CLPROBE("--results=results", "--format=csv", "c.cl");
    assert_status(next, 0);
    assert_findings(next, "c", "yes yes");
    assert_nothing_is_left_behind();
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
    expect(0, ",ok,yes,", "--results=results", "--format=csv", "a.cl");
    g_autofree char *before = stored_files();
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){"prlimit", "--fsize=1024", CLPROBE_BINARY,
                                          "--results=results", "--format=csv", "c.cl", NULL});
    assert_status(outcome, 2);
    assert_findings(outcome, "c", "yes yes");
    assert_holds(outcome->err, "cannot write");
    g_autofree char *after = stored_files();
    ck_assert(g_str_equal(after, before));
    assert_nothing_is_left_behind();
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
    g_autofree char *journal = driver_journal("acme");
    g_autoptr(GPtrArray) parents = captures("^\\S+ \\S+ (\\S+)", journal);
    int handovers = 0;
    for (guint i = 1; i < parents->len; i++)
        handovers += !g_str_equal(parents->pdata[i - 1], parents->pdata[i]);
    ck_assert_int_eq(handovers, 1);
    g_autofree char *table = read_file("results/README.md");
    assert_holds(table, "\n| a | yes");
    assert_holds(table, "\n| c | yes");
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
