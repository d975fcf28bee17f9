#define _XOPEN_SOURCE 700 /* NOLINT: the C library's own switch, for realpath() */
#include "os/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "os/temporary.h"

enum { LINK_LIMIT = 40 }; /* as in Linux */

static GHashTable *protected_files;

char *file_identity(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? g_strdup_printf("%lu:%lu", (unsigned long)status.st_dev,
                                                        (unsigned long)status.st_ino)
                                      : NULL;
}

/* `path` with its folder resolved, but not its last part. */
static char *in_real_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    char real[PATH_MAX];
    return g_build_filename(realpath(folder, real) ? real : folder, name, NULL);
}

char *file_destination(const char *path)
{
    char *at = in_real_folder(path);
    /* A link in /proc stands for an open descriptor, such as the shell's redirection. */
    for (int i = 0; i < LINK_LIMIT && !g_str_has_prefix(at, "/proc/"); i++) {
        g_autofree char *target = g_file_read_link(at, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(at);
        g_autofree char *next =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
        text_take(&at, in_real_folder(next));
    }
    return at;
}

char *file_absolute(const char *path, const char *base)
{
    g_autofree char *joined =
        g_build_filename(g_path_is_absolute(path) ? "" : base, path, "/", NULL);
    const char *last = g_strrstr(joined, "../");
    const char *rest = last ? last + strlen("../") : joined;
    g_autofree char *start = g_strndup(joined, (size_t)(rest - joined));
    char real[PATH_MAX];
    if (last && realpath(start, real))
        text_take(&joined, g_build_filename(real, rest, NULL));
    return g_canonicalize_filename(joined, NULL);
}

char *file_path_from(const char *folder, const char *path)
{
    g_autofree char *inside = g_build_filename(folder, "x", NULL);
    g_autofree char *start = in_real_folder(inside);
    g_autofree char *absolute = file_absolute(path, ".");
    g_autofree char *end = in_real_folder(absolute);
    g_auto(GStrv) from = text_words(start, "/"), to = text_words(end, "/");
    const guint depth = g_strv_length(from) - 1;
    guint shared = 0;
    while (shared < depth && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    if (shared == 0)
        return g_steal_pointer(&end);
    GString *way = g_string_new(NULL);
    for (guint i = shared; i < depth; i++)
        g_string_append(way, "../");
    for (guint i = shared; to[i]; i++)
        g_string_append_printf(way, "%s/", to[i]);
    return g_string_free(
        way->len ? g_string_truncate(way, way->len - 1) : g_string_assign(way, "."), FALSE);
}

char *file_of_standard_output(void)
{
    char real[PATH_MAX];
    return realpath("/dev/stdout", real) && g_file_test(real, G_FILE_TEST_IS_REGULAR)
               ? g_strdup(real)
               : NULL;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

typedef struct {
    const char *root, *suffix;
    GPtrArray *found;
    GHashTable *seen;
} Walk;

static bool walk_into(const Walk *walk, const char *within, GError **error)
{
    g_autofree char *folder = g_build_filename(walk->root, within, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries)
        return fail(error, ERROR_INPUT, "cannot read %s: %s", folder, g_strerror(errno));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_build_filename(within, name, NULL));
    g_ptr_array_sort(names, compare_names);

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(walk->root, name, NULL);
        const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        const bool wanted = is_folder || (text_has_suffix(name, walk->suffix) &&
                                          g_file_test(path, G_FILE_TEST_IS_REGULAR));
        char *identity = wanted ? file_identity(path) : NULL;
        if (!identity || !g_hash_table_add(walk->seen, identity))
            continue;
        if (!is_folder)
            g_ptr_array_add(walk->found, g_strdup(name));
        else if (!walk_into(walk, name, error))
            return false;
    }
    return true;
}

GPtrArray *file_list(const char *folder, const char *suffix, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char *identity = file_identity(folder);
    if (identity)
        g_hash_table_add(seen, identity);
    return walk_into(&(Walk){folder, suffix, found, seen}, "", error) ? g_steal_pointer(&found)
                                                                      : NULL;
}

bool file_is_stream(const char *path)
{
    g_autofree char *destination = file_destination(path);
    GStatBuf status;
    return g_lstat(destination, &status) == 0 && !S_ISREG(status.st_mode);
}

bool file_may_be_used(const char *path)
{
    return g_access(path, R_OK | W_OK) == 0;
}

bool file_check_writable(const char *path, GError **error)
{
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, ERROR_INPUT, "cannot write '%s': name a file, not a folder", path);
    g_autofree char *destination = file_destination(path);
    g_autofree char *folder = g_path_get_dirname(destination);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    return ((!g_file_test(path, G_FILE_TEST_EXISTS) || g_access(path, W_OK) == 0) &&
            (file_is_stream(path) || g_access(inside, W_OK) == 0)) ||
           fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_write(const char *path, const char *text, GError **error)
{
    if (!file_is_stream(path)) {
        g_autofree char *destination =
            g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? file_destination(path) : g_strdup(path);
        return write_atomically(destination, text, error);
    }
    FILE *file = fopen(path, "a");
    const bool written = file && fputs(text, file) >= 0 && fflush(file) == 0;
    const int cause = errno;
    if (file)
        fclose(file);
    return written || cause == EPIPE ||
           fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(cause));
}

void file_protect(const char *path)
{
    char *identity = file_identity(path);
    if (!protected_files)
        protected_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (identity)
        g_hash_table_add(protected_files, identity);
}

bool file_is_protected(const char *path)
{
    g_autofree char *identity = file_identity(path);
    return identity && protected_files && g_hash_table_contains(protected_files, identity);
}
