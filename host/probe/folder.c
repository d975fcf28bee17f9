#include "probe/folder.h"

#include <string.h>

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "os/file.h"
#include "probe/header.h"
#include "probe/keys.h"
#include "probe/sources.h"
#include "probe/values.h"

static void note_part(GHashTable *parts, const char *named, const char *by)
{
    g_autofree char *path = parse_path(named, by, NULL);
    char *identity = path ? file_identity(path) : NULL;
    if (identity)
        g_hash_table_add(parts, identity);
}

static void note_includes(GHashTable *parts, const char *path, const char *text)
{
    for (const char *quote = text; (quote = next_directive(quote, "include"));) {
        if (strspn(quote, "\"<")) {
            g_autofree char *name = g_strndup(quote + 1, strcspn(quote + 1, "\">\n"));
            note_part(parts, name, path);
        }
    }
}

typedef enum { FILE_UNREADABLE, FILE_OF_HELPERS, FILE_OF_KERNELS, FILE_WITH_HEADER } FileKind;

/* Adds the identity of each file that this one names to `parts`, and a captured probe's folder to
 * `captures`. */
static FileKind survey_file(const char *path, GHashTable *parts, GHashTable *captures,
                            GError **error)
{
    file_protect(path);
    g_autofree char *text = text_read(path, SOURCE_LIMIT, error);
    g_autoptr(GPtrArray) lines = text ? header_lines(path, text, key_is_known, error) : NULL;
    if (!lines)
        return FILE_UNREADABLE;
    note_includes(parts, path, text);
    for (guint i = 0; i < lines->len; i++) {
        const HeaderLine *line = lines->pdata[i];
        if (line->value && g_str_has_suffix(line->key, "source"))
            note_part(parts, line->value, path);
        if (g_str_equal(line->key, "captured"))
            g_hash_table_add(captures, g_path_get_dirname(path));
    }
    return lines->len > 0          ? FILE_WITH_HEADER
           : may_hold_kernel(text) ? FILE_OF_KERNELS
                                   : FILE_OF_HELPERS;
}

/* An application's source is no probe, whatever its comments look like. */
static bool is_captured_source(const char *path, GHashTable *captures)
{
    bool found = false;
    for (const char *at = path; !found && (at = strstr(at, "/sources/")); at++) {
        g_autofree char *folder = g_strndup(path, (size_t)(at - path));
        found = g_hash_table_contains(captures, folder);
    }
    return found;
}

GPtrArray *folder_probe_files(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = file_list(folder, ".cl", error);
    if (!names)
        return NULL;
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) captures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree FileKind *kinds = g_new(FileKind, names->len);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        kinds[i] = survey_file(path, parts, captures, NULL);
    }

    for (guint i = names->len; i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *identity = file_identity(path);
        const bool is_part = identity && g_hash_table_contains(parts, identity);
        if (kinds[i] == FILE_OF_HELPERS || (kinds[i] == FILE_OF_KERNELS && is_part) ||
            is_captured_source(path, captures))
            g_ptr_array_remove_index(names, i);
        else if (kinds[i] == FILE_UNREADABLE &&
                 survey_file(path, parts, captures, error) == FILE_UNREADABLE)
            return NULL;
    }
    if (names->len > 0)
        return g_steal_pointer(&names);
    fail(error, ERROR_INPUT, "%s holds no probe: no .cl file in or below it has a kernel", folder);
    return NULL;
}
