#include "support/cli.h"

#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"
#include <stdio.h>

#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define MAN_PAGE "prefix/share/man/man1/clprobe.1"

static void install(void)
{
    enter_sandbox();
    g_autofree char *prefix = g_canonicalize_filename("prefix", NULL);
    g_autoptr(Outcome) outcome = RUN("cmake", "--install", BINARY_DIR, "--prefix", prefix);
    assert_status(outcome, 0);
}

START_TEST(the_installed_binary_runs_its_catalogue_and_stores_the_run)
{
    install();
    script_driver("acme", "device name=Card\n");
    g_autoptr(Outcome) outcome =
        RUN("prefix/bin/clprobe", "--all-platforms", "--probe=licm/*polynomial*", "--format=csv");
    assert_status(outcome, 0);
    g_autoptr(GPtrArray) rows = csv_rows(outcome->out);
    ck_assert_str_eq(csv_value(rows, 0, "verdict"), "yes");
    ck_assert(g_file_test("results/acme/card", G_FILE_TEST_IS_DIR));

    ck_assert(g_file_test("prefix/share/bash-completion/completions/clprobe", G_FILE_TEST_EXISTS));
    ck_assert(g_file_test("prefix/share/zsh/site-functions/_clprobe", G_FILE_TEST_EXISTS));
    ck_assert(g_file_test("prefix/share/doc/clprobe/docs/install.md", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(the_installed_binary_finds_its_layer_after_a_move)
{
    install();
    ck_assert(rename("prefix", "any folder") == 0);
    script_driver("acme", "device\n");
    g_autoptr(Outcome) outcome =
        RUN("any folder/bin/clprobe", "capture", "-o", "mine", "clinfo", "-l");
    assert_status(outcome, 0);
    assert_holds(outcome->err, "the application launched no kernel");
}
END_TEST

static void assert_holds_options(const char *page, const char *help)
{
    g_autoptr(GPtrArray) forms = captures("^  ((?:-., )?--\\S+)", help);
    g_autoptr(GPtrArray) descriptions = captures("^  (?:-., )?--\\S+ +(.*)", help);
    ck_assert_uint_gt(forms->len, 0);
    ck_assert_uint_eq(forms->len, descriptions->len);
    for (guint i = 0; i < forms->len; i++) {
        assert_holds(page, (const char *)forms->pdata[i]);
        assert_holds(page, (const char *)descriptions->pdata[i]);
    }
}

START_TEST(the_man_page_holds_every_command_and_option)
{
    if (!have_program("man"))
        return;
    install();
    g_setenv("MANWIDTH", "300", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    g_autoptr(Outcome) page = RUN("man", "--warnings", "--no-justification", "-l", MAN_PAGE);
    assert_status(page, 0);
    ck_assert_str_eq(page->err, "");
    assert_holds(page->out, "clprobe " CLPROBE_VERSION);
    assert_lacks(page->out, "@");

    g_autoptr(Outcome) overview = CLPROBE("--help");
    assert_holds_options(page->out, overview->out);
    g_autoptr(GPtrArray) commands = captures("^  clprobe ([a-z]+) ", overview->out);
    ck_assert_uint_gt(commands->len, 0);
    for (guint i = 0; i < commands->len; i++) {
        const char *command = commands->pdata[i];
        g_autoptr(Outcome) help = CLPROBE(command, "--help");
        g_autoptr(GPtrArray) summary = captures("\n\n([A-Z].*\\.)\n", help->out);
        ck_assert_uint_gt(summary->len, 0);
        g_autofree char *usage = g_strdup_printf("clprobe %s [OPTION...]", command);
        assert_holds(page->out, usage);
        assert_holds(page->out, (const char *)summary->pdata[0]);
        assert_holds_options(page->out, help->out);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_installed_binary_runs_its_catalogue_and_stores_the_run);
    tcase_add_test(tests, the_installed_binary_finds_its_layer_after_a_move);
    tcase_add_test(tests, the_man_page_holds_every_command_and_option);
}
