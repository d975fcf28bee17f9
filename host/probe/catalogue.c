#include "probe/catalogue.h"

#include <string.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"
#include "os/file.h"
#include "probe/include.h"

static char *read_embedded(const char *path, GError **error)
{
    (void)error;
    return g_strdup(embedded_text(path + 1));
}

static char *read_from_disk(const char *path, GError **error)
{
    file_protect(path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_read(path, SOURCE_LIMIT, error) : NULL;
}

static char *without_suffix(const char *name)
{
    const size_t length = strlen(name);
    const bool has_suffix = length > 3 && g_ascii_strcasecmp(name + length - 3, ".cl") == 0;
    return g_utf8_make_valid(name, (gssize)(has_suffix ? length - 3 : length));
}

static bool add_file(GPtrArray *probes, const char *file_name, const char *path, const char *text,
                     const char *source, GError **error)
{
    g_autofree char *name = without_suffix(file_name);
    g_autofree char *shown = g_utf8_make_valid(path, -1);
    g_autofree char *valid_source = g_utf8_make_valid(source, -1);
    g_autoptr(ProbeFile) file = probe_file_new(name, shown, text, valid_source);
    return probe_file_expand(file, probes, error) &&
           (probes->len <= PROBES_LIMIT ||
            fail(error, ERROR_INPUT, "%s: a run has at most %d probes", path, PROBES_LIMIT));
}

GPtrArray *catalogue_builtin(GError **error)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (!g_str_has_prefix(file->path, "cl/") || !g_str_has_suffix(file->path, ".cl"))
            continue;
        g_autofree char *rooted = g_strconcat("/", file->path, NULL);
        g_autofree char *source = include_files(rooted, file->text, read_embedded, error);
        if (!source ||
            !add_file(probes, file->path + strlen("cl/"), file->path, file->text, source, error))
            return NULL;
    }
    return g_steal_pointer(&probes);
}

GPtrArray *catalogue_from_files(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *path = paths; *path; path++) {
        g_autofree char *file_name = g_path_get_basename(*path);
        file_protect(*path);
        g_autofree char *text = text_read(*path, SOURCE_LIMIT, error);
        g_autofree char *source = text ? include_files(*path, text, read_from_disk, error) : NULL;
        if (!source || !add_file(probes, file_name, *path, text, source, error))
            return NULL;
        const ProbeFile *file = ((Probe *)probes->pdata[probes->len - 1])->file;
        const char *other = g_hash_table_lookup(names, file->name);
        if (other) {
            fail(error, ERROR_INPUT, "%s and %s would both be the probe '%s'; rename one", other,
                 *path, file->name);
            return NULL;
        }
        g_hash_table_insert(names, file->name, file->path);
    }
    return g_steal_pointer(&probes);
}

bool catalogue_select(GPtrArray *probes, const char *const *globs, GError **error)
{
    if (!globs || !globs[0])
        return true;
    g_autofree bool *wanted = g_new0(bool, probes->len);
    for (const char *const *glob = globs; *glob; glob++) {
        bool matched = false;
        for (guint i = 0; i < probes->len; i++)
            if (glob_names(*glob, ((Probe *)probes->pdata[i])->name))
                matched = wanted[i] = true;
        if (!matched)
            return fail(error, ERROR_INPUT, "no probe matches '%s'; `clprobe probes` lists them",
                        *glob);
    }
    for (guint i = probes->len; i-- > 0;)
        if (!wanted[i])
            g_ptr_array_remove_index(probes, i);
    return true;
}
