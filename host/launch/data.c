#include "launch/data.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "base/error.h"
#include "base/text.h"
#include "os/system.h"
#include "os/temporary.h"

enum { READ_SIZE = 1 << 17, NPY_LEAD = 10 };

static const char NPY_MAGIC[] = "\x93NUMPY";

enum { DIGEST_PIECE = 1 << 20, WORTH_THREADS = 32 << 20, MOST_THREADS = 4 };

typedef struct {
    const char *path;
    FILE *file;
    size_t size;         /* of the values */
    ZSTD_DCtx *unpacker; /* NULL unless it is compressed */
    guint8 *buffer;
    ZSTD_inBuffer unread; /* what the buffer holds and has not been used */
} DataFile;

static void data_file_clear(DataFile *data)
{
    g_clear_pointer(&data->file, fclose);
    ZSTD_freeDCtx(data->unpacker);
    g_free(data->buffer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DataFile, data_file_clear)

static bool refill(DataFile *data)
{
    g_assert(data->file);
    data->unread = (ZSTD_inBuffer){data->buffer, fread(data->buffer, 1, READ_SIZE, data->file), 0};
    return data->unread.size > 0;
}

static bool open_file(DataFile *data, const char *path, GError **error)
{
    *data = (DataFile){.path = path, .buffer = g_malloc(READ_SIZE)};
    /* Opening a pipe could wait for ever, and each worker reads the file again. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, ERROR_INPUT, "cannot read %s: it is not a regular file", path);
    data->file = fopen(path, "rb");
    const long size = data->file && fseek(data->file, 0, SEEK_END) == 0 ? ftell(data->file) : -1;
    if (size < 0 || fseek(data->file, 0, SEEK_SET) != 0)
        return fail(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    data->size = (size_t)size;
    refill(data);
    return true;
}

static char *npy_entry(const char *header, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool check_npy_type(const char *path, const char *descr, const ScalarType *type,
                           GError **error)
{
    static const char *const kinds[] = {"int", "uint", "float"};
    g_autofree char *code = g_strdup_printf("%c%zu", "iuf"[type->kind], type->size);
    const bool foreign = *descr == (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '>' : '<');
    const bool flags = type->size == 1 && g_str_equal(descr + 1, "b1");
    return (!foreign && (flags || g_str_equal(descr + 1, code))) ||
           fail(error, ERROR_INPUT, "%s holds values of the type '%s', but %s needs numpy.%s%zu%s",
                path, descr, type->name, kinds[type->kind], type->size * 8,
                foreign ? " in this machine's byte order" : "");
}

static bool starts_as_npy(const DataFile *data)
{
    return data->unread.size > NPY_LEAD + 2 &&
           memcmp(data->buffer, NPY_MAGIC, strlen(NPY_MAGIC)) == 0;
}

/* The format is that of numpy.lib.format, versions 1 to 3. */
static bool read_npy_header(DataFile *data, const ScalarType *type, GError **error)
{
    const guint8 *bytes = data->buffer;
    const size_t held = data->unread.size;
    const bool whole = starts_as_npy(data);
    const size_t lead = whole && bytes[6] > 1 ? NPY_LEAD + 2 : NPY_LEAD;
    size_t length = 0;
    for (size_t i = lead; whole && i-- > NPY_LEAD - 2;)
        length = length << 8 | bytes[i];
    if (!whole || length > held - lead)
        return fail(error, ERROR_INPUT, "%s is not a .npy file, or its header is damaged",
                    data->path);

    g_autofree char *header = g_strndup((const char *)bytes + lead, length);
    g_autofree char *descr = npy_entry(header, "^\\{.*?['\"]descr['\"]: *['\"]([<>|=]\\w+)['\"]");
    if (!descr)
        return fail(error, ERROR_INPUT,
                    "%s does not hold plain numbers; write an array of structs with tofile()",
                    data->path);
    if (g_regex_match_simple("fortran_order['\"]: *True.*\\( *\\d+, *\\d", header, G_REGEX_RAW, 0))
        return fail(error, ERROR_INPUT,
                    "%s is in Fortran's order, so its layout is ambiguous; save "
                    "numpy.ascontiguousarray() of it, or of its transpose",
                    data->path);
    data->unread.pos = lead + length;
    data->size -= data->unread.pos;
    return check_npy_type(data->path, descr, type, error);
}

static bool read_zstd_header(DataFile *data, GError **error)
{
    const unsigned long long size = ZSTD_getFrameContentSize(data->buffer, data->unread.size);
    if (size == ZSTD_CONTENTSIZE_ERROR)
        return fail(error, ERROR_INPUT, "%s is damaged, or not compressed with zstd", data->path);
    if (size == ZSTD_CONTENTSIZE_UNKNOWN)
        return fail(error, ERROR_INPUT,
                    "%s does not state its size; compress a file, not a pipe, with zstd",
                    data->path);
    data->size = (size_t)size;
    data->unpacker = ZSTD_createDCtx();
    return true;
}

/* With TYPE[] any size fits, so these would be taken for raw values without a word. */
static bool check_form(const char *path, const ScalarType *type, GError **error)
{
    if (text_has_suffix(path, ".npz") || text_has_suffix(path, ".npy.zst"))
        return fail(error, ERROR_INPUT,
                    "%s holds NumPy's format in a packed form; save the array with numpy.save()",
                    path);
    const bool is_text = text_has_suffix(path, ".csv") || text_has_suffix(path, ".tsv") ||
                         text_has_suffix(path, ".txt");
    /* A kernel may well search text, as bytes. */
    return !is_text || type->size == 1 ||
           fail(error, ERROR_INPUT,
                "%s is named as text; a data file is raw bytes or .npy, not text", path);
}

static bool open_values(DataFile *data, const char *path, const ScalarType *type, GError **error)
{
    if (!open_file(data, path, error))
        return false;
    if (text_has_suffix(path, ".zst"))
        return read_zstd_header(data, error);
    return !(text_has_suffix(path, ".npy") || starts_as_npy(data)) ||
           read_npy_header(data, type, error);
}

bool data_size(const char *path, const ScalarType *type, size_t *size, GError **error)
{
    g_auto(DataFile) data = {};
    const bool opened = check_form(path, type, error) && open_values(&data, path, type, error);
    *size = data.size;
    return opened;
}

/* With `last`, it reads on to the end of a compressed frame, which holds the checksum. */
static bool read_piece(DataFile *data, ZSTD_outBuffer out, bool last, GError **error)
{
    ZSTD_inBuffer *in = &data->unread;
    for (size_t pending = 0; out.pos < out.size || (last && pending > 0);) {
        const bool more = in->pos < in->size || refill(data);
        const size_t progress = out.pos + in->pos;
        if (data->unpacker) {
            pending = ZSTD_decompressStream(data->unpacker, &out, in);
        } else {
            const size_t size = MIN(in->size - in->pos, out.size - out.pos);
            memcpy((guint8 *)out.dst + out.pos, data->buffer + in->pos, size);
            in->pos += size;
            out.pos += size;
        }
        if (ZSTD_isError(pending))
            return fail(error, ERROR_INPUT, "%s is damaged: %s", data->path,
                        ZSTD_getErrorName(pending));
        if (progress == out.pos + in->pos)
            return fail(error, ERROR_INPUT, "%s is damaged: it ends %s", data->path,
                        more ? "too late" : "too soon");
    }
    return true;
}

bool data_read(const char *path, const ScalarType *type, Block *block, size_t size, GError **error)
{
    g_auto(DataFile) data = {};
    if (!open_values(&data, path, type, error))
        return false;
    if (data.size != size)
        return fail(error, ERROR_INPUT, "%s holds %zu bytes of values, but %zu are needed", path,
                    data.size, size);
    for (size_t at = 0, piece; (piece = block_piece(block, at, size)); at += piece)
        if (!read_piece(&data, (ZSTD_outBuffer){block->data + at, piece, 0}, at + piece == size,
                        error))
            return false;
    return true;
}

static char *finish_digest(XXH3_state_t *state)
{
    const guint64 digest = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", digest);
}

char *data_digest(const char *path, GError **error)
{
    g_auto(DataFile) data = {};
    if (!open_file(&data, path, error) ||
        (text_has_suffix(path, ".zst") && !read_zstd_header(&data, error)))
        return NULL;
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    g_autofree guint8 *piece = g_malloc(DIGEST_PIECE);
    bool whole = true;
    for (size_t left = data.size, size; whole && left > 0; left -= size) {
        size = MIN(left, DIGEST_PIECE);
        whole = read_piece(&data, (ZSTD_outBuffer){piece, size, 0}, size == left, error);
        XXH3_64bits_update(state, piece, size);
    }
    g_autofree char *digest = finish_digest(state);
    return whole ? g_steal_pointer(&digest) : NULL;
}

char *data_block_digest(const Block *block, size_t size)
{
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset(state);
    for (size_t at = 0, piece; (piece = block_piece(block, at, size)); at += piece)
        XXH3_64bits_update(state, block->data + at, piece);
    return finish_digest(state);
}

char *data_stored_path(const char *folder, const char *digest)
{
    const bool is_digest = *digest && !digest[strspn(digest, "0123456789abcdef")];
    return is_digest ? g_strdup_printf("%s/%s.zst", folder, digest) : NULL;
}

bool data_compress(const Block *block, size_t size, FILE *file)
{
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
    if (size >= WORTH_THREADS)
        ZSTD_CCtx_setParameter(packer, ZSTD_c_nbWorkers, MIN(os_usable_cores(), MOST_THREADS));
    ZSTD_CCtx_setPledgedSrcSize(packer, size);
    g_autofree guint8 *packed = g_malloc(READ_SIZE);
    bool written = true;
    for (size_t at = 0, piece; (piece = block_piece(block, at, size)); at += piece) {
        const bool last = at + piece == size;
        ZSTD_inBuffer in = {block->data + at, piece, 0};
        for (size_t left = 1; written && (last ? left > 0 : in.pos < in.size);) {
            ZSTD_outBuffer out = {packed, READ_SIZE, 0};
            left = ZSTD_compressStream2(packer, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
            written = !ZSTD_isError(left) && fwrite(packed, 1, out.pos, file) == out.pos;
        }
    }
    ZSTD_freeCCtx(packer);
    return written;
}

typedef struct {
    const Block *block;
    size_t size;
} Bytes;

static bool write_compressed(FILE *file, const void *data)
{
    const Bytes *bytes = data;
    return data_compress(bytes->block, bytes->size, file);
}

static bool is_intact(const char *path, const char *digest, size_t size)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(Block) block = block_new(size);
    g_autofree char *found =
        data_read(path, NULL, block, size, NULL) ? data_block_digest(block, size) : NULL;
    return g_strcmp0(found, digest) == 0;
}

bool data_store(const char *folder, const char *digest, const Block *block, size_t size,
                GError **error)
{
    g_autofree char *path = data_stored_path(folder, digest);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(error, ERROR_INPUT, "cannot write %s: %s", folder, g_strerror(errno));
    return is_intact(path, digest, size) ||
           write_atomically_with(path, write_compressed, &(Bytes){block, size}, error);
}
