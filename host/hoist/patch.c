#include "hoist/patch.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "os/file.h"

static bool holds_all(const char *folder, const GPtrArray *edits)
{
    g_autofree char *prefix = g_build_filename(folder, "/", NULL);
    for (guint i = 0; i < edits->len; i++)
        if (!g_str_has_prefix(((const Edit *)edits->pdata[i])->path, prefix))
            return false;
    return true;
}

char *patch_folder(const GPtrArray *edits)
{
    g_autofree char *inside = file_destination("patch");
    char *folder = g_path_get_dirname(inside);
    if (holds_all(folder, edits))
        return folder;
    text_take(&folder, g_path_get_dirname(((const Edit *)edits->pdata[0])->path));
    while (!holds_all(folder, edits))
        text_take(&folder, g_path_get_dirname(folder));
    return folder;
}

/* As git writes it: quoted when it has odd characters, and ended by a tab when it has spaces. */
static char *label_of(const char *side, const char *name)
{
    g_autofree char *escaped = g_strescape(name, NULL);
    if (strcmp(escaped, name) != 0)
        return g_strdup_printf("--label=\"%s/%s\"", side, escaped);
    return g_strdup_printf("--label=%s/%s%s", side, name, strchr(name, ' ') ? "\t" : "");
}

static bool append_diff(GString *patch, const char *name, const char *old, const char *new,
                        const char *scratch, GError **error)
{
    g_autofree char *before = g_build_filename(scratch, "before", NULL),
                    *after = g_build_filename(scratch, "after", NULL);
    g_autofree char *a = label_of("a", name), *b = label_of("b", name), *out = NULL;
    const char *const words[] = {"diff", "-a", "-u", a, b, before, after, NULL};
    g_auto(GStrv) command = g_strdupv((GStrv)GSIZE_TO_POINTER(words));
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    if (!g_file_set_contents_full(before, old, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error) ||
        !g_file_set_contents_full(after, new, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error))
        return false;
    int status = 0;
    if (!g_spawn_sync(NULL, command, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL,
                      &status, NULL))
        return fail(error, ERROR_MISSING, "a patch needs the program diff; install diffutils");
    /* It exits with 1 when the files differ. */
    g_autoptr(GError) exit = NULL;
    if (g_spawn_check_wait_status(status, &exit) || exit->domain != G_SPAWN_EXIT_ERROR ||
        exit->code != 1)
        return fail(error, ERROR_INPUT, "diff failed on %s", name);
    g_string_append(patch, out);
    return true;
}

char *patch_text(const GPtrArray *edits, GHashTable *originals, const char *scratch, GError **error)
{
    g_autoptr(GString) patch = g_string_new(NULL);
    g_autoptr(GHashTable) texts = edits_apply(edits, originals);
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(texts), (GCompareFunc)strcmp);
    g_autofree char *folder = patch_folder(edits);
    for (const GList *link = paths; link; link = link->next) {
        const char *path = link->data, *name = path + strlen(folder);
        if (!append_diff(patch, name + (*name == '/'), g_hash_table_lookup(originals, path),
                         g_hash_table_lookup(texts, path), scratch, error))
            return NULL;
    }
    return g_string_free(g_steal_pointer(&patch), FALSE);
}
