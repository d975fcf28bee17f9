/* Runs the manual's commands and probe files; docs/install.md says how a page marks them. */
#include "support/cli.h"
#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"

enum { NO_COMPILER = 77 }; /* page.bash's exit status */

static void append_call(GString *script, const char *function, const char *first,
                        const char *second)
{
    g_autofree char *one = g_shell_quote(first), *two = g_shell_quote(second);
    g_string_append_printf(script, "%s %s %s\n", function, one, two);
}

static void append_commands(GString *script, const char *path, const ManualBlock *block)
{
    g_auto(GStrv) lines = g_strsplit(block->text->str, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (!g_str_has_prefix(lines[i], "$ "))
            continue;
        g_autofree char *place = g_strdup_printf("%s:%d", path, block->line + i);
        g_autoptr(GString) command = g_string_new(lines[i] + strlen("$ "));
        while (g_str_has_suffix(lines[i], "\\"))
            g_string_append_printf(command, "\n%s", lines[++i]);
        append_call(script, "example", place, command->str);
    }
}

static Outcome *run_examples(const char *path)
{
    g_autoptr(ManualPage) page = manual_read(path);
    g_autoptr(GString) script = g_string_new("source \"$SOURCE_DIR/tests/docs/page.bash\"\n");
    for (guint i = 0; i < page->blocks->len; i++) {
        const ManualBlock *block = page->blocks->pdata[i];
        if (block->file)
            append_call(script, "save", block->file, block->text->str);
        else if (g_str_equal(block->language, "console"))
            append_commands(script, path, block);
    }
    allow_driver_leaks();
    script_driver("acme", "device\n");
    g_setenv("SOURCE_DIR", SOURCE_DIR, TRUE);
    g_setenv("REAL_CLPROBE", CLPROBE_BINARY, TRUE);
    return run_program((const char *const[]){"bash", "-c", script->str, NULL});
}

START_TEST(a_pages_commands_run)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    enter_sandbox();
    g_autoptr(Outcome) outcome = run_examples(pages->pdata[_i]);
    if (have(outcome->status != NO_COMPILER, "the offline compilers, for the manual"))
        assert_status(outcome, 0);
}
END_TEST

START_TEST(a_wrong_example_is_caught_and_placed)
{
    enter_sandbox();
    write_file("page.md", "```c file=sub/a.txt\nit's $text\n```\n"
                          "```sh\n$ false\n```\n"
                          "```console\n"
                          "$ cd sub\n"
                          "$ grep -F \\\n    \"it's \\$text\" a.txt\n"
                          "$ clprobe --nonsense   # exits 2\n"
                          "sample output\n"
                          "$ clprobe --nonsense\n"
                          "```\n");
    g_autofree char *path = g_canonicalize_filename("page.md", NULL);
    g_autoptr(Outcome) outcome = run_examples(path);
    assert_status(outcome, 1);
    assert_holds(outcome->out, "page.md:13: exit status 2, not 0");
}
END_TEST

START_TEST(a_pages_probe_files_pass_the_check_on_a_real_driver)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    const char *path = pages->pdata[_i];
    g_autoptr(ManualPage) page = manual_read(path);
    use_pocl();
    for (guint i = 0; i < page->blocks->len; i++) {
        const ManualBlock *block = page->blocks->pdata[i];
        const char *text = block->text->str;
        if (!block->file) {
            ck_assert_msg(!g_str_equal(block->language, "c") || !strstr(text, "/*!") ||
                              !strstr(text, "kernel void"),
                          "%s:%d: a whole probe needs file=NAME.cl", path, block->line);
            continue;
        }
        write_file(block->file, text);
        const bool is_probe = strstr(text, "/*!") || strstr(text, " plain(");
        if (is_probe && g_str_has_suffix(block->file, ".cl")) {
            g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--timeout=600", block->file);
            ck_assert_msg(outcome->status == 0, "%s:%d: %.1500s%.1500s", path, block->line,
                          outcome->out, outcome->err);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    g_autoptr(GPtrArray) pages = manual_pages();
    tcase_add_loop_test(tests, a_pages_commands_run, 0, (int)pages->len);
    tcase_add_test(tests, a_wrong_example_is_caught_and_placed);
    tcase_add_loop_test(tests, a_pages_probe_files_pass_the_check_on_a_real_driver, 0,
                        (int)pages->len);
}
