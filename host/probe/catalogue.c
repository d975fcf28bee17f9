#include "probe/catalogue.h"

#include <string.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"
#include "os/file.h"
#include "probe/folder.h"
#include "probe/include.h"

static const char *const NO_OPTIONS[] = {"", NULL};

typedef struct {
    GPtrArray *probes;
    SourceCache *cache;
    const char *const *option_sets;
    GHashTable *names; /* each name of a file or a probe -> its ProbeFile * */
} Loader;

static Loader loader_begin(SourceReader read, const char *const *option_sets)
{
    return (Loader){g_ptr_array_new_with_free_func((GDestroyNotify)probe_free),
                    source_cache_new(read, NULL), option_sets ? option_sets : NO_OPTIONS,
                    g_hash_table_new(g_str_hash, g_str_equal)};
}

static GPtrArray *loader_end(Loader *loader, bool loaded)
{
    g_hash_table_unref(loader->names);
    source_cache_unref(loader->cache);
    if (!loaded)
        g_clear_pointer(&loader->probes, g_ptr_array_unref);
    return loader->probes;
}

static bool add_text(const Loader *loader, const char *file_name, const char *path,
                     const char *text, GError **error)
{
    const size_t length = strlen(file_name);
    g_autofree char *name =
        g_strndup(file_name, length > 3 && text_has_suffix(file_name, ".cl") ? length - 3 : length);
    g_autoptr(ProbeFile) file = probe_file_new(name, path, text, loader->cache, error);
    if (!file || !probe_file_expand(file, loader->option_sets, loader->probes, error))
        return false;
    if (loader->probes->len > PROBES_LIMIT)
        return fail(error, ERROR_INPUT, "%s: a run has at most %d probes", path, PROBES_LIMIT);

    /* In a folder, a/1.cl can meet the sweep of a.cl. */
    for (guint i = loader->probes->len; i-- > 0;) {
        const Probe *probe = loader->probes->pdata[i];
        if (probe->file != file)
            break;
        char *const taken[] = {probe->info->name, file->name};
        for (size_t n = 0; n < G_N_ELEMENTS(taken); n++) {
            const ProbeFile *other = g_hash_table_lookup(loader->names, taken[n]);
            if (other && other != file)
                return fail(
                    error, ERROR_INPUT,
                    "%s and %s would both be the probe '%s'; give one at a time, or a folder "
                    "in which they have different paths",
                    other->path, path, taken[n]);
            g_hash_table_insert(loader->names, taken[n], file);
        }
    }
    return true;
}

static char *read_embedded(const char *path, void *, GError **)
{
    return g_strdup(embedded_text(path + 1));
}

/* The embedded files lie in a root folder of their own. */
static bool add_embedded(const Loader *loader, const char *name, const char *path, const char *text,
                         GError **error)
{
    g_autofree char *rooted = g_strconcat("/", path, NULL);
    return add_text(loader, name, rooted, text, error);
}

GPtrArray *catalogue_builtin(GError **error)
{
    Loader loader = loader_begin(read_embedded, NULL);
    bool loaded = true;
    for (const EmbeddedFile *file = embedded_files; loaded && file->path; file++)
        if (g_str_has_prefix(file->path, "cl/") && g_str_has_suffix(file->path, ".cl"))
            loaded =
                add_embedded(&loader, file->path + strlen("cl/"), file->path, file->text, error);
    return loader_end(&loader, loaded);
}

GPtrArray *catalogue_from_text(const char *name, const char *path, const char *text, GError **error)
{
    Loader loader = loader_begin(read_embedded, NULL);
    return loader_end(&loader, add_embedded(&loader, name, path, text, error));
}

static bool add_file(const Loader *loader, const char *name, const char *path, GError **error)
{
    file_protect(path);
    g_autofree char *text = text_read(path, SOURCE_LIMIT, error);
    return text && add_text(loader, name, path, text, error);
}

static bool add_path(const Loader *loader, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *name = g_path_get_basename(path);
        return add_file(loader, name, path, error);
    }
    g_autoptr(GPtrArray) names = folder_probe_files(path, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *inside = g_build_filename(path, names->pdata[i], NULL);
        if (!add_file(loader, names->pdata[i], inside, error))
            return false;
    }
    return names != NULL;
}

GPtrArray *catalogue_from_files(const char *const *paths, const char *const *option_sets,
                                GError **error)
{
    Loader loader = loader_begin(source_read_from_disk, option_sets);
    bool loaded = true;
    for (const char *const *path = paths; loaded && *path; path++)
        loaded = add_path(&loader, *path, error);
    return loader_end(&loader, loaded);
}

bool catalogue_select(GPtrArray *probes, const char *const *globs, GError **error)
{
    if (!globs || !globs[0])
        return true;
    g_autofree bool *wanted = g_new0(bool, probes->len);
    for (const char *const *glob = globs; *glob; glob++) {
        bool matched = false;
        for (guint i = 0; i < probes->len; i++)
            if (glob_names(*glob, ((Probe *)probes->pdata[i])->info->name))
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
