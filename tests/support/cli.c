#include "support/cli.h"

#include <check.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/os.h"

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

Outcome *run_program(const char *const *command)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;
    int status = 0;
    const bool ran = g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                  &outcome->out, &outcome->err, &status, &error);
    ck_assert_msg(ran, "%s", ran ? "" : error->message);
    outcome->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return outcome;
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
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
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

char *extra_driver(const char *name)
{
    const char *folder = g_getenv("CLPROBE_DRIVERS");
    g_autofree char *prefix =
        g_build_filename(folder ? folder : SOURCE_DIR "/.drivers", name, NULL);
    return g_file_test(prefix, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&prefix) : NULL;
}

void allow_driver_leaks(void)
{
    g_setenv("LSAN_OPTIONS", "detect_leaks=0", TRUE);
}
