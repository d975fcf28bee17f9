#include "probe/sources.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/data.h"
#include "os/file.h"

struct SourceCache {
    SourceReader read;
    void *data;
    GHashTable *texts;      /* an absolute path -> its text */
    GHashTable *expansions; /* the path and the folders -> GRefString */
    GHashTable *hashes;     /* one of those GRefString -> its hash */
    GHashTable *digests;    /* a data file's path -> its digest */
    bool skips_data;
};

SourceCache *source_cache_new(SourceReader read, void *data)
{
    SourceCache *cache = g_rc_box_new(SourceCache);
    *cache = (SourceCache){read,
                           data,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)g_ref_string_release),
                           g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           false};
    return cache;
}

SourceCache *source_cache_ref(SourceCache *cache)
{
    return g_rc_box_acquire(cache);
}

static void source_cache_clear(void *data)
{
    SourceCache *cache = data;
    g_hash_table_unref(cache->texts);
    g_hash_table_unref(cache->expansions);
    g_hash_table_unref(cache->hashes);
    g_hash_table_unref(cache->digests);
}

void source_cache_unref(SourceCache *cache)
{
    g_rc_box_release_full(cache, source_cache_clear);
}

char *source_read_from_disk(const char *path, void *, GError **error)
{
    file_protect(path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_read(path, SOURCE_LIMIT, error) : NULL;
}

void source_cache_put(SourceCache *cache, const char *path, const char *text)
{
    g_hash_table_insert(cache->texts, file_absolute(path, "."), g_strdup(text));
}

static char *read_once(const char *path, void *data, GError **error)
{
    SourceCache *cache = data;
    g_autofree char *absolute = file_absolute(path, ".");
    const char *held = g_hash_table_lookup(cache->texts, absolute);
    char *text = held ? g_strdup(held) : cache->read(absolute, cache->data, error);
    if (text && !held)
        source_cache_put(cache, absolute, text);
    return text;
}

static GRefString *expand(SourceCache *cache, const char *path, const char *const *folders,
                          GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *text = read_once(path, cache, &problem);
    if (!text) {
        if (problem)
            g_propagate_error(error, g_steal_pointer(&problem));
        else
            fail(error, ERROR_INPUT, "cannot read %s: there is no such file", path);
        return NULL;
    }
    g_autofree char *source = include_files(path, text, folders, read_once, cache, error);
    g_autofree char *valid = source ? g_utf8_make_valid(source, -1) : NULL;
    return valid ? g_ref_string_new_intern(valid) : NULL;
}

GRefString *source_cache_expand(SourceCache *cache, const char *path, const char *const *folders,
                                GError **error)
{
    g_autoptr(GString) key = g_string_new(path);
    for (const char *const *folder = folders; *folder; folder++)
        g_string_append_printf(key, "\n%s", *folder);
    GRefString *source = g_hash_table_lookup(cache->expansions, key->str);
    if (!source && (source = expand(cache, path, folders, error)))
        g_hash_table_insert(cache->expansions, g_strdup(key->str), source);
    return source;
}

const char *source_cache_hash(SourceCache *cache, GRefString *source)
{
    if (!g_hash_table_contains(cache->hashes, source))
        g_hash_table_insert(cache->hashes, source,
                            g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1));
    return g_hash_table_lookup(cache->hashes, source);
}

void source_cache_skip_data(SourceCache *cache)
{
    cache->skips_data = true;
}

const char *source_cache_digest(SourceCache *cache, const char *path, GError **error)
{
    if (cache->skips_data)
        return "";
    char *digest = g_hash_table_lookup(cache->digests, path);
    if (!digest && (digest = data_digest(path, error)))
        g_hash_table_insert(cache->digests, g_strdup(path), digest);
    return digest;
}
