#include "support/cli.h"

#include <check.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/system.h"

static char *sandbox;

static void remove_sandbox(void)
{
    os_remove_tree(sandbox);
    g_clear_pointer(&sandbox, g_free);
}

void enter_sandbox(void)
{
    sandbox = g_dir_make_tmp("clprobe-test-XXXXXX", NULL);
    ck_assert_ptr_nonnull(sandbox);
    atexit(remove_sandbox);
    g_autofree char *temporary = g_build_filename(sandbox, "tmp", NULL);
    ck_assert_int_eq(g_mkdir(temporary, 0700), 0);
    ck_assert_int_eq(g_chdir(sandbox), 0);
    g_setenv("TMPDIR", temporary, TRUE);
}

static int shell_status(int status)
{
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

Outcome *run_program(const char *const *command)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    const bool ran = g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                  &outcome->out, &outcome->err, &status, &error);
    ck_assert_msg(ran, "%s", ran ? "" : error->message);
    outcome->status = shell_status(status);
    return outcome;
}

char *shell(const char *line)
{
    g_setenv("CLPROBE", CLPROBE_BINARY, TRUE);
    g_autoptr(Outcome) outcome = run_program((const char *const[]){"bash", "-c", line, NULL});
    assert_status(outcome, 0);
    return g_strchomp(g_steal_pointer(&outcome->out));
}

static bool says(const char *text, const char *part)
{
    if (!g_regex_match_simple("^[A-Za-z]+\\z", part, G_REGEX_RAW, 0))
        return strstr(text, part) != NULL;
    const bool is_verdict = g_str_equal(part, "yes") || g_str_equal(part, "no");
    g_autofree char *word = is_verdict ? g_strconcat("(  |,|\\| )", part, "\\b(?! [a-z])", NULL)
                                       : g_strconcat("\\b", part, "\\b", NULL);
    return g_regex_match_simple(word, text, G_REGEX_RAW, 0);
}

void check_outcome(Outcome *outcome, int status, const char *part, const char *file, int line)
{
    ck_assert_msg(outcome->status == status &&
                      (says(outcome->out, part) || says(outcome->err, part)),
                  "%s:%d: wanted status %d and '%s', but got %d:\n%.1500s\n%.1500s", file, line,
                  status, part, outcome->status, outcome->out, outcome->err);
    outcome_free(outcome);
}

static void become_a_job(void *)
{
    setpgid(0, 0);
    signal(SIGHUP, SIG_DFL); /* the tests themselves may run under nohup */
    os_die_with_parent();
}

Background start_program(const char *const *command)
{
    Background program = {.out_path = g_build_filename(sandbox, ".out-XXXXXX", NULL),
                          .err_path = g_build_filename(sandbox, ".err-XXXXXX", NULL)};
    const int out = g_mkstemp(program.out_path);
    const int err = g_mkstemp(program.err_path);
    ck_assert(g_spawn_async_with_fds(NULL, (char **)command, NULL,
                                     G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, become_a_job,
                                     NULL, &program.pid, -1, out, err, NULL));
    close(out);
    close(err);
    return program;
}

Outcome *finish_program(Background *program)
{
    int status = 0;
    ck_assert_int_eq(waitpid(program->pid, &status, 0), program->pid);
    Outcome *outcome = g_new(Outcome, 1);
    *outcome =
        (Outcome){shell_status(status), read_file(program->out_path), read_file(program->err_path)};
    g_clear_pointer(&program->out_path, g_free);
    g_clear_pointer(&program->err_path, g_free);
    return outcome;
}

bool file_holds(const char *path, const char *part)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, part);
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

void write_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0777), 0);
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
}

char *read_file(const char *path)
{
    char *text = NULL;
    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

static GPtrArray *read_record(const char **text)
{
    GPtrArray *fields = g_ptr_array_new_with_free_func(g_free);
    const char *at = *text;
    do {
        GString *field = g_string_new(NULL);
        for (bool quoted = false; *at && (quoted || (*at != ',' && *at != '\n')); at++) {
            if (*at == '"' && !(quoted && at[1] == '"'))
                quoted = !quoted;
            else
                g_string_append_c(field, *at == '"' ? *at++ : *at);
        }
        g_ptr_array_add(fields, g_string_free(field, FALSE));
    } while (*at && *at++ == ',');
    *text = at;
    return fields;
}

GPtrArray *csv_rows(const char *text)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) header = read_record(&text);
    while (*text) {
        g_autoptr(GPtrArray) fields = read_record(&text);
        ck_assert_uint_eq(fields->len, header->len);
        GHashTable *row = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        for (guint i = 0; i < fields->len; i++)
            g_hash_table_insert(row, g_strdup(header->pdata[i]), g_strdup(fields->pdata[i]));
        g_ptr_array_add(rows, row);
    }
    return rows;
}

const char *csv_value(const GPtrArray *rows, guint row, const char *column)
{
    ck_assert_uint_lt(row, rows->len);
    const char *value = g_hash_table_lookup(rows->pdata[row], column);
    ck_assert_msg(value != NULL, "no column %s", column);
    return value;
}

char *csv_columns(const char *text, const char *names)
{
    g_autoptr(GPtrArray) rows = csv_rows(text);
    g_auto(GStrv) columns = g_strsplit(names, " ", -1);
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++)
        for (char **column = columns; *column; column++)
            g_string_append_printf(joined, "%s%s",
                                   column > columns ? ","
                                   : i              ? " "
                                                    : "",
                                   csv_value(rows, i, *column));
    return g_string_free(joined, FALSE);
}

static int compare_paths(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

GPtrArray *files_under(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_add(paths, path);
        g_ptr_array_extend_and_steal(paths, files_under(path));
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

bool have(bool found, const char *what)
{
    if (!found)
        fprintf(stderr, "SKIPPED: needs %s\n", what);
    return found;
}

bool have_program(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    return have(path != NULL, name);
}

bool runs_long_trials(void)
{
    return have(g_getenv("CLPROBE_LONG_TRIALS") != NULL, "--no-skips, since it is a long trial");
}

char *extra_driver(const char *name)
{
    const char *folder = g_getenv("CLPROBE_DRIVERS");
    g_autofree char *prefix =
        g_build_filename(folder ? folder : SOURCE_DIR "/.drivers", name, NULL);
    return have(g_file_test(prefix, G_FILE_TEST_IS_DIR), name) ? g_steal_pointer(&prefix) : NULL;
}

void allow_driver_leaks(void)
{
    /* Noting the stack at each of a compiler's allocations finds no fault, and slows it by a sixth.
     */
    g_setenv("LSAN_OPTIONS", "detect_leaks=0:malloc_context_size=0", TRUE);
}
