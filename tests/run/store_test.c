/* Run files and the folder that holds them. */
#include <stdio.h>

#include "base/text.h"
#include "results/store.h"
#include "support/cli.h"
#include "support/findings.h"
#include "support/mutate.h"
#include "support/scripted.h"
#include "support/suite.h"
#include "verdict/verdict.h"

#define RUN_FILES "$(find results -name '*.json')"

/* Every later version must open this file, and draw the same from it. */
START_TEST(a_file_of_format_1_opens_whole)
{
    static const char PATH[] = SOURCE_DIR "/tests/run/format-1.json";
    g_autoptr(Run) run = run_read(PATH, NULL);
    ck_assert_ptr_nonnull(run);
    g_autofree char *stored = read_file(PATH), *written = run_to_text(run);
    strstr(stored, "\"version\":1")[strlen("\"version\":")] = '0' + RUN_FORMAT;
    ck_assert(g_str_equal(stored, written));
    g_autoptr(Outcome) report = CLPROBE("report", "--format=csv", PATH);
    assert_findings(report, "licm/float/exp", "yes yes yes");
    assert_findings(report, "licm/guarded", "no no no");
}
END_TEST

START_TEST(damaged_files_give_a_whole_run_or_an_error)
{
    g_autofree char *text = read_file(SOURCE_DIR "/tests/run/format-1.json");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int opened = 0;
    for (int i = 0; i < 1000; i++) {
        g_autofree char *damaged = mutate(random, text);
        g_autoptr(GError) error = NULL;
        g_autoptr(Run) run = run_from_text("name", damaged, &error);
        ck_assert(run ? !error : g_str_has_prefix(error->message, "name:"));
        for (guint c = 0; run && c < run->cells->len; c++) {
            const Cell *cell = run->cells->pdata[c];
            ck_assert((judge_cell(cell).verdict == VERDICT_NONE) ==
                      (cell->status != STATUS_OK || cell_variant_count(cell) == 1));
        }
        opened += run != NULL;
    }
    ck_assert_int_gt(opened, 10);
}
END_TEST

START_TEST(a_run_records_its_evidence)
{
    set_scene("device name='My Card' driver=1.2\n");
    g_setenv("POCL_EXTRA_BUILD_FLAGS", "-DX", TRUE);
    expect(0, "yes", "--probe=licm/guarded", "--seed=7");
    assert_shell("dirname " RUN_FILES, "results/acme/my-card/1.2");
    g_autofree char *path = shell("echo " RUN_FILES);
    g_autoptr(Run) run = run_read(path, NULL);
    ck_assert(run->complete && run->seed == 7 && run->cells->len == 2);
    ck_assert_str_eq(run->environment->pdata[0], "POCL_EXTRA_BUILD_FLAGS=-DX");
    ck_assert_uint_ge(((const Cell *)run->cells->pdata[0])->variants[ROLE_HAND].samples->len, 10);
    assert_holds(run_source(run, "licm/guarded"), "kernel void plain");
}
END_TEST

START_TEST(a_run_names_neither_the_user_nor_the_machine)
{
    g_setenv("HOME", "/home/ada", TRUE);
    g_autofree char *said = g_strdup_printf("/home/ada/k.cl and /tmp/%s/k.cl on %s",
                                            g_get_user_name(), g_get_host_name());
    g_autoptr(Run) run = run_read(SOURCE_DIR "/tests/run/format-1.json", NULL);
    Cell *cell = run->cells->pdata[0];
    char **const texts[] = {&cell->note, &cell->log, &cell->doubt};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        text_take(texts[i], g_strdup(said));
    g_ptr_array_add(run->faults, g_strdup(said));

    g_autofree char *text = run_to_text(run);
    g_auto(GStrv) pieces = g_strsplit(text, "\"~/k.cl and /tmp/USER/k.cl on HOST\"", -1);
    ck_assert_uint_eq(g_strv_length(pieces) - 1, G_N_ELEMENTS(texts) + 1);
    assert_lacks(text, "/home/ada");
}
END_TEST

/* NVIDIA's source lines take a second build, which a probe without a listing is spared. */
START_TEST(only_many_builtins_are_stored_without_listings)
{
    const bool many = _i;
    set_scene("platform name='NVIDIA CUDA'\ndevice extensions=cl_nv_compiler_options\n"
              "binary file=binary\njournal at=build options=-nv-line-info\n");
    write_file("binary", ".target none\n.entry plain()\n{\nret;\n}\n.entry hand()\n{\nret;\n}\n");
    expect(0, "guarded", "inspect", "-d", "nvidia", "--results=results", "--all-rows",
           many ? "--probe=builtin/*ary" : "--probe=builtin/nan", "--probe=licm/guarded");
    g_autoptr(GPtrArray) files = store_list((const char *const[]){"results", NULL}, NULL);
    g_autoptr(Run) stored = run_read(files->pdata[0], NULL);
    ck_assert(many ? stored->cells->len > 17 : stored->cells->len == 2);
    for (guint i = 0; i < stored->cells->len; i++) {
        const Cell *cell = stored->cells->pdata[i];
        ck_assert_int_eq(cell->variants[ROLE_PLAIN].detail == NULL,
                         many && g_str_has_prefix(cell->probe, "builtin/"));
    }
    assert_shell("wc -l <drivers/acme.so.journal", many ? "1" : "2");
}
END_TEST

START_TEST(a_few_probes_erase_no_other_row)
{
    set_scene("device\n");
    expect(0, "yes", "--results=results", "a.cl", "c.cl");
    script_driver("acme", "device\ncost kernel=plain trip=1000\n");
    expect(0, "no", "--results=results", "a.cl");
    assert_shell("grep -E '^\\| [ac] ' results/README.md", "| a | **no 10x** |\n| c | yes |");
    ck_assert(file_holds("results/acme/README.md", "c: Does the compiler"));
}
END_TEST

START_TEST(a_file_that_clprobe_did_not_write_is_left_alone)
{
    set_scene("device\n");
    write_file("results/README.md", "Mine.\n");
    write_file("results/acme/notes.json", "{}");
    expect(0, "left alone", "--results=results", "a.cl");
    assert_shell("cat results/README.md results/acme/notes.json", "Mine.\n{}");
    ck_assert(file_holds("results/acme/README.md", "yes"));
}
END_TEST

START_TEST(a_table_that_someone_added_to_is_left_alone)
{
    set_scene("device\n");
    expect(0, "yes", "--results=results", "a.cl");
    g_autofree char *table = read_file("results/README.md");
    g_autofree char *edited = g_strconcat(table, "\nMy notes.\n", NULL);
    write_file("results/README.md", edited);
    expect(0, "left alone", "--results=results", "c.cl");
    g_autofree char *kept = read_file("results/README.md");
    ck_assert(g_str_equal(kept, edited));
    write_file("results/acme/README.md", "");
    ck_assert_int_eq(remove("results/README.md"), 0);
    expect(0, "acme/README.md was written or edited by someone else", "report", "--write-readmes");
    ck_assert(file_holds("results/README.md", "| c "));
}
END_TEST

START_TEST(a_newer_or_damaged_file_is_named_and_hides_no_other)
{
    set_scene("device\n");
    expect(0, "yes", "--results=results", "a.cl");
    assert_shell("file=" RUN_FILES "; head -c 300 $file >results/cut.json\n"
                 "sed 's/\"version\":[0-9]*,/\"version\":99,/' $file >results/next.json",
                 "");
    g_autoptr(Outcome) outcome = CLPROBE("report", "--format=csv");
    assert_status(outcome, 2);
    assert_findings(outcome, "a", "yes yes");
    assert_holds(outcome->err, "cut.json:1: damaged run file");
    write_file("k.cl", "kernel void k(void) {}\n");
    expect(2, "k.cl:1: not a run file", "report", "k.cl");
    assert_holds(outcome->err, "next.json: run-file format 99 is newer");
}
END_TEST

START_TEST(a_file_that_was_edited_on_windows_reads_the_same)
{
    set_scene("device\n");
    expect(0, "yes", "--results=results", "a.cl");
    assert_shell(
        "(printf '\\xEF\\xBB\\xBF'; sed 's/$/\\r/' " RUN_FILES ") >COPY.JSON\n"
        "diff <($CLPROBE report --format csv) <($CLPROBE report --format csv --probe a COPY.JSON)",
        "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_of_format_1_opens_whole);
    tcase_add_test(tests, damaged_files_give_a_whole_run_or_an_error);
    tcase_add_test(tests, a_run_records_its_evidence);
    tcase_add_test(tests, a_run_names_neither_the_user_nor_the_machine);
    tcase_add_test(tests, a_table_that_someone_added_to_is_left_alone);
    tcase_add_loop_test(tests, only_many_builtins_are_stored_without_listings, 0, 2);
    tcase_add_test(tests, a_few_probes_erase_no_other_row);
    tcase_add_test(tests, a_file_that_clprobe_did_not_write_is_left_alone);
    tcase_add_test(tests, a_newer_or_damaged_file_is_named_and_hides_no_other);
    tcase_add_test(tests, a_file_that_was_edited_on_windows_reads_the_same);
}
