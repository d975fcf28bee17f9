/* The files that probes name, each read and expanded once however many probes name it. */
#pragma once

#include <glib.h>

#include "probe/include.h"

typedef struct SourceCache SourceCache;

/* References are counted. `data` is borrowed. */
SourceCache *source_cache_new(SourceReader read, void *data);
SourceCache *source_cache_ref(SourceCache *cache);
void source_cache_unref(SourceCache *cache);

/* The usual reader. What it reads is protected from the command's outputs. */
char *source_read_from_disk(const char *path, void *unused, GError **error);

/* Makes `text` the file at `path`, as for a pipe, which can be read only once. */
void source_cache_put(SourceCache *cache, const char *path, const char *text);

/* The file with its includes in place, found beside it or in the NULL-ended `folders`. The cache
 * keeps its own reference, and equal texts are one string. */
GRefString *source_cache_expand(SourceCache *cache, const char *path, const char *const *folders,
                                GError **error);

/* The SHA-256 of a text that the cache gave. */
const char *source_cache_hash(SourceCache *cache, GRefString *source);

/* The digest of a data file. */
const char *source_cache_digest(SourceCache *cache, const char *path, GError **error);
/* Makes each such digest "", for probes that are loaded only to see whether they parse. */
void source_cache_skip_data(SourceCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceCache, source_cache_unref)
