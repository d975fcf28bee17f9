#include "capture/contents.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "launch/data.h"
#include "os/private_files.h"

struct Contents {
    const Recording *recording;
    GHashTable *paths; /* by digest */
    guint64 size;
};

Contents *contents_new(const Recording *recording)
{
    Contents *contents = g_new(Contents, 1);
    *contents =
        (Contents){recording, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), 0};
    return contents;
}

void contents_free(Contents *contents)
{
    g_hash_table_unref(contents->paths);
    g_free(contents);
}

guint64 contents_size(const Contents *contents)
{
    return contents->size;
}

static bool write_compressed(const char *raw, guint64 size, const char *path)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(raw, FALSE, NULL);
    if (!mapped || g_mapped_file_get_length(mapped) != size)
        return false;
    const Block block = {(guint8 *)g_mapped_file_get_contents(mapped), size, .mapped = true};
    FILE *file = private_file_new(path, NULL);
    return file && private_file_close(file, path, data_compress(&block, size, file), NULL);
}

const char *contents_store(Contents *contents, const RegionRecord *region, Moment moment,
                           GError **error)
{
    g_autofree char *digest =
        g_strcanon(g_strndup(region->contents[moment], DIGEST_LENGTH), "0123456789abcdef", '0');
    const char *known = g_hash_table_lookup(contents->paths, digest);
    if (known)
        return known;
    const char *folder = contents->recording->folder;
    g_autofree char *raw = g_build_filename(contents->recording->spool, digest, NULL);
    g_autofree char *name = g_strdup_printf("data/%s.zst", digest);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (write_compressed(raw, region->size, path)) {
        g_unlink(raw);
    } else {
        /* With no room for a second copy, the raw bytes serve as well. */
        name[strlen(name) - strlen(".zst")] = path[strlen(path) - strlen(".zst")] = '\0';
        if (g_rename(raw, path) != 0) {
            fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
            return NULL;
        }
    }
    GStatBuf status;
    contents->size += g_stat(path, &status) == 0 ? (guint64)status.st_size : 0;
    g_hash_table_insert(contents->paths, g_steal_pointer(&digest), name);
    return g_steal_pointer(&name);
}
