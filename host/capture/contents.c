#include "capture/contents.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <zstd.h>

#include "base/error.h"
#include "os/private_files.h"
#include "os/system.h"

enum { PIECE_SIZE = 1 << 20, WORTH_THREADS = 32 << 20 };

struct Contents {
    const Session *session;
    GHashTable *paths; /* by digest */
    ZSTD_CCtx *zstd;
    guint64 size;
};

Contents *contents_new(const Session *session)
{
    Contents *contents = g_new(Contents, 1);
    *contents = (Contents){session, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           ZSTD_createCCtx(), 0};
    return contents;
}

void contents_free(Contents *contents)
{
    g_hash_table_unref(contents->paths);
    ZSTD_freeCCtx(contents->zstd);
    g_free(contents);
}

guint64 contents_size(const Contents *contents)
{
    return contents->size;
}

static bool compress(ZSTD_CCtx *zstd, FILE *from, guint64 size, FILE *to)
{
    ZSTD_CCtx_reset(zstd, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1); /* so that damage is never a mismatch */
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_nbWorkers,
                           size >= WORTH_THREADS ? MIN(os_usable_cores(), 8) : 0);
    ZSTD_CCtx_setPledgedSrcSize(zstd, size);
    g_autofree char *raw = g_malloc(PIECE_SIZE), *packed = g_malloc(PIECE_SIZE);
    for (bool last = false; !last;) {
        ZSTD_inBuffer in = {raw, fread(raw, 1, PIECE_SIZE, from), 0};
        last = in.size < PIECE_SIZE;
        for (size_t left = 1; last ? left > 0 : in.pos < in.size;) {
            ZSTD_outBuffer out = {packed, PIECE_SIZE, 0};
            left = ZSTD_compressStream2(zstd, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
            if (ZSTD_isError(left) || fwrite(packed, 1, out.pos, to) != out.pos)
                return false;
        }
    }
    return true;
}

static bool write_compressed(ZSTD_CCtx *zstd, const char *raw, guint64 size, const char *path)
{
    FILE *from = fopen(raw, "rb");
    if (!from)
        return false;
    FILE *to = private_file_new(path, NULL);
    const bool written = to && private_file_close(to, path, compress(zstd, from, size, to), NULL);
    fclose(from);
    return written;
}

const char *contents_store(Contents *contents, const RegionRecord *region, Moment moment,
                           GError **error)
{
    g_autofree char *digest =
        g_strcanon(g_strndup(region->contents[moment], DIGEST_LENGTH), "0123456789abcdef", '0');
    const char *known = g_hash_table_lookup(contents->paths, digest);
    if (known)
        return known;
    const char *folder = contents->session->folder;
    g_autofree char *raw = g_build_filename(contents->session->spool, digest, NULL);
    g_autofree char *name = g_strdup_printf("data/%s.zst", digest);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (write_compressed(contents->zstd, raw, region->size, path)) {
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
