/* Runs the real binary, as a user would. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
} Outcome;

/* Moves this test into an empty folder of its own, which is also its TMPDIR's parent, and which
 * is deleted afterwards. Check runs each test in its own process, so g_setenv() is private too. */
void enter_sandbox(void);

/* `command` is a NULL-ended argument list. */
Outcome *run_program(const char *const *command);
void outcome_free(Outcome *outcome);
#define CLPROBE(...) run_program((const char *const[]){CLPROBE_BINARY, __VA_ARGS__, NULL})

/* Runs a line of bash, in which $CLPROBE is the binary. It must exit with 0. Returns its output. */
char *shell(const char *line);
#define assert_shell(line, expected)                                                               \
    do {                                                                                           \
        g_autofree char *printed = shell(line);                                                    \
        ck_assert_str_eq(printed, expected);                                                       \
    } while (0)

/* Runs clprobe, and asserts its exit status and a part of its standard output or error. A part
 * that is one word must stand there as a whole word, and "yes" or "no" as a table's cell. */
#define expect(status, part, ...)                                                                  \
    check_outcome(CLPROBE(__VA_ARGS__), status, part, __FILE__, __LINE__)
void check_outcome(Outcome *outcome, int status, const char *part, const char *file, int line);

/* A program in the background, in a process group of its own like a shell's job. */
typedef struct {
    GPid pid;
    char *out_path, *err_path;
} Background;

Background start_program(const char *const *command);
Outcome *finish_program(Background *program);
#define START_CLPROBE(...) start_program((const char *const[]){CLPROBE_BINARY, __VA_ARGS__, NULL})

/* Waits as long as it takes. */
#define await(condition)                                                                           \
    while (!(condition))                                                                           \
    g_usleep(5000)
bool file_holds(const char *path, const char *part);

#define assert_status(outcome, expected)                                                           \
    ck_assert_msg((outcome)->status == (expected), "exit status %d, not %d\n%.1500s\n%.1500s",     \
                  (outcome)->status, expected, (outcome)->out, (outcome)->err)
#define assert_holds(text, part)                                                                   \
    ck_assert_msg(strstr(text, part) != NULL, "no '%s' in:\n%.3000s", part, text)
#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(strstr(text, part) == NULL, "'%s' in:\n%.3000s", part, text)

/* Makes the folders on the way. */
void write_file(const char *path, const char *text);
char *read_file(const char *path);

/* The rows of CSV text below its header, each a GHashTable from column name to value. */
GPtrArray *csv_rows(const char *text);
const char *csv_value(const GPtrArray *rows, guint row, const char *column);

/* The named columns of every row, such as "Card,yes Host,no" for "device verdict". */
char *csv_columns(const char *text, const char *names);
#define assert_columns(outcome, names, expected)                                                   \
    do {                                                                                           \
        g_autofree char *columns = csv_columns((outcome)->out, names);                             \
        ck_assert_str_eq(columns, expected);                                                       \
    } while (0)

/* Everything in and below `folder`, by paths that start with it, sorted. */
GPtrArray *files_under(const char *folder);

/* Returns `found`. When it is false, says that the test is skipped; tools/test lists those. */
bool have(bool found, const char *what);
bool have_program(const char *name);
bool runs_long_trials(void);

/* The prefix that tools/drivers installed `name` into, under $CLPROBE_DRIVERS; or NULL, with the
 * same message. */
char *extra_driver(const char *name);

/* Real drivers and compilers leak, so tests that load them call this first. */
void allow_driver_leaks(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
