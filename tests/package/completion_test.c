#include "support/cli.h"
#include "support/suite.h"

/* What is typed, and what a tab makes of it; NULL where nothing fits. */
static const char *const presses[][2] = {
    {"clprobe insp", "clprobe inspect"},
    {"clprobe --all-p", "clprobe --all-platforms"},
    {"clprobe --vers", "clprobe --version"},
    {"clprobe inspect --targ", "clprobe inspect --target"},
    {"clprobe report --targ", NULL},
    {"clprobe --shape p", "clprobe --shape parallel"},
    {"clprobe --shape=s", "clprobe --shape=single"},
    {"clprobe --format j", "clprobe --format json"},
    {"clprobe report --format h", "clprobe report --format html"},
    {"clprobe --seed m", NULL},
    {"clprobe --results m", "clprobe --results more"},
    {"clprobe -o mine.t", "clprobe -o mine.txt"},
    {"clprobe mi", "clprobe mine.cl"},
    {"clprobe --no-store mi", "clprobe --no-store mine.cl"},
    {"clprobe diff more mine.t", "clprobe diff more mine.txt"},
    {"clprobe --probe licm/founding-t", "clprobe --probe licm/founding-term"},
    {"clprobe explain licm/founding-t", "clprobe explain licm/founding-term"},
};

static void assert_completions(const char *shell)
{
    enter_sandbox();
    write_file("mine.cl", "");
    write_file("mine.txt", "");
    write_file("more/run.json", "");
    g_autofree char *path = g_strconcat(BINARY_DIR ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_autofree char *script = g_strconcat(SOURCE_DIR "/tests/package/press-tab.", shell, NULL);
    const char *folder = SOURCE_DIR "/tools/packaging";

    for (size_t i = 0; i < G_N_ELEMENTS(presses); i++) {
        const char *typed = presses[i][0], *expected = presses[i][1] ? presses[i][1] : typed;
        g_autoptr(Outcome) outcome =
            run_program((const char *const[]){shell, script, folder, typed, NULL});
        assert_status(outcome, 0);
        ck_assert_str_eq(outcome->err, "");
        /* A shell may add what comes next: a space, a slash or an equals sign. */
        ck_assert_msg(g_str_has_prefix(outcome->out, expected) &&
                          strlen(outcome->out) <= strlen(expected) + (presses[i][1] != NULL),
                      "%s made '%s' of '%s'", shell, outcome->out, typed);
    }
}

START_TEST(bash_completes_commands_options_and_values)
{
    assert_completions("bash");
}
END_TEST

START_TEST(zsh_completes_commands_options_and_values)
{
    if (have_program("zsh"))
        assert_completions("zsh");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bash_completes_commands_options_and_values);
    tcase_add_test(tests, zsh_completes_commands_options_and_values);
}
