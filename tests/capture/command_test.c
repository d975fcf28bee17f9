/* Under `clprobe capture` a program gets and gives what it does alone. None here uses OpenCL. */
#include <signal.h>

#include "support/cli.h"
#include "support/suite.h"

static const char *const scripts[] = {
    "printf '%s|' \"$@\"; exit 7",
    "grep -E '^Sig(Blk|Ign)' /proc/self/status",
    "ls /proc/self/fd",
    "echo last words; kill -SEGV $$",
    "kill -KILL $$",
};

START_TEST(arguments_output_signals_and_status_are_the_programs_own)
{
    enter_sandbox();
    const char *const command[] = {CLPROBE_BINARY, "capture",   "-o",      "mine", "--", "sh",
                                   "-c",           scripts[_i], "sh",      "-j4",  "--", "--help",
                                   "-o",           "",          "caf\xe9", NULL};
    g_autoptr(Outcome) alone = run_program(command + 5);
    g_autoptr(Outcome) captured = run_program(command);
    assert_status(captured, alone->status);
    ck_assert_str_eq(captured->out, alone->out);
    assert_holds(captured->err, "nothing was captured: the application made no call");
    ck_assert(!g_file_test("mine", G_FILE_TEST_EXISTS));
}
END_TEST

/* Real-time signals queue, so one that came twice is counted twice. The second, which comes later,
 * ends the program. */
START_TEST(a_signal_to_clprobe_or_to_its_group_arrives_once)
{
    enter_sandbox();
    static const char script[] =
        "use POSIX; $| = 1;"
        "sigaction SIGRTMIN, POSIX::SigAction->new(sub { syswrite STDOUT, 'got ' });"
        "sigaction SIGRTMAX, POSIX::SigAction->new(sub { _exit 5 }); print 'ready '; sleep 1 while "
        "1";
    Background program = START_CLPROBE("capture", "-o", "mine", "perl", "-e", script);
    await(file_holds(program.out_path, "ready"));
    kill(_i ? -program.pid : program.pid, SIGRTMIN);
    await(file_holds(program.out_path, "got"));
    kill(program.pid, SIGRTMAX);
    g_autoptr(Outcome) outcome = finish_program(&program);
    assert_status(outcome, 5);
    ck_assert_str_eq(outcome->out, "ready got ");
}
END_TEST

/* The program stays until its reader has seen the end. */
START_TEST(a_pipe_ends_when_the_program_closes_it)
{
    enter_sandbox();
    assert_shell("mkfifo seen; $CLPROBE capture -o mine sh -c "
                 "'exec >&- 3>&-; read word <seen; echo $word >heard' 3>&1 2>said | "
                 "{ cat; echo ended >seen; }; cat heard",
                 "ended");
}
END_TEST

static const struct {
    const char *option, *program;
    int status;
    const char *message;
} refusals[] = {
    {"--output=used", "touch", 2, "used is not empty"},
    {"--output=used/notes", "touch", 2, "cannot write used/notes"},
    {"--launch=0", "touch", 2, "--launch takes a number from 1 up"},
    {"--launch=5-3", "touch", 2, "--launch takes a number from 1 up"},
    {"--max-size=lots", "touch", 2, "--max-size takes a size"},
    {"--max-size=-1G", "touch", 2, "--max-size takes a size"},
    {"--kernel=", "touch", 2, "need a value"},
    {"--", "./missing", 127, "cannot run ./missing: No such file"},
    {"--", "used/notes", 126, "cannot run used/notes: Permission denied"},
};

START_TEST(bad_usage_starts_nothing_and_writes_nothing)
{
    enter_sandbox();
    write_file("used/notes", "mine");
    g_autoptr(GPtrArray) before = files_under(".");
    const char *option = refusals[_i].option;
    expect(refusals[_i].status, refusals[_i].message, "capture",
           g_str_has_prefix(option, "--output") ? "--launch=1" : "--output=new", option,
           refusals[_i].program, "started");
    g_autoptr(GPtrArray) after = files_under(".");
    ck_assert_uint_eq(after->len, before->len);
    ck_assert(file_holds("used/notes", "mine"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, arguments_output_signals_and_status_are_the_programs_own, 0,
                        (int)G_N_ELEMENTS(scripts));
    tcase_add_loop_test(tests, a_signal_to_clprobe_or_to_its_group_arrives_once, 0, 2);
    tcase_add_test(tests, a_pipe_ends_when_the_program_closes_it);
    tcase_add_loop_test(tests, bad_usage_starts_nothing_and_writes_nothing, 0,
                        (int)G_N_ELEMENTS(refusals));
}
