/* The process that holds libclang may die, hang or eat memory, and its caller lives on. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "os/subprocess.h"
#include "support/cli.h"
#include "support/suite.h"

enum { MEMORY = 64 << 20, LONG_INPUT = 1 << 20 };

/* subprocess_run() executes this very program, which then plays a part before main() is reached. */
[[gnu::constructor]] static void play_a_part(int argc, char **argv)
{
    if (argc != 2)
        return;
    subprocess_confine(MEMORY);
    if (g_str_equal(argv[1], "hang"))
        pause();
    if (g_str_equal(argv[1], "die") && fputs("last words", stderr) >= 0)
        abort();
    if (g_str_equal(argv[1], "eat"))
        _Exit(mmap(NULL, (size_t)2 * MEMORY, PROT_NONE, MAP_PRIVATE, STDIN_FILENO, 0) == MAP_FAILED
                  ? 7
                  : 0);
    for (int c; (c = getchar()) != EOF;)
        putchar(c);
    _Exit(fflush(stdout));
}

START_TEST(more_than_a_pipe_holds_goes_both_ways)
{
    g_autofree char *text = g_strnfill(LONG_INPUT, 'x');
    g_autoptr(GString) input = g_string_new(text);
    g_autoptr(GString) output = subprocess_run("it", "echo", input, 600, NULL);
    ck_assert(output && g_string_equal(output, input));
}
END_TEST

static const struct {
    const char *part;
    double seconds;
    ErrorCode code;
    const char *message;
} failures[] = {
    {"hang", 0.2, ERROR_TIMEOUT, "it did not finish within 0.2 s"},
    {"die", 600, ERROR_DRIVER, "it died: Aborted\nlast words"},
    {"eat", 600, ERROR_DRIVER, "it exited with status 7"},
};

START_TEST(a_failure_is_an_error_with_its_cause)
{
    g_autoptr(GString) input = g_string_new("x");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        subprocess_run("it", failures[_i].part, input, failures[_i].seconds, &error));
    ck_assert_int_eq(error->code, failures[_i].code);
    ck_assert_str_eq(error->message, failures[_i].message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, more_than_a_pipe_holds_goes_both_ways);
    tcase_add_loop_test(tests, a_failure_is_an_error_with_its_cause, 0,
                        (int)G_N_ELEMENTS(failures));
}
