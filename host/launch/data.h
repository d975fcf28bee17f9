/* Data files: raw bytes, the same compressed with zstd as *.zst, or NumPy's .npy. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "launch/types.h"
#include "os/block.h"

/* The bytes of values that the file holds, from its header alone. A .npy file must be of `type`. */
bool data_size(const char *path, const ScalarType *type, size_t *size, GError **error);

/* Fills the first `size` bytes of the block, which must be all that the file holds. */
bool data_read(const char *path, const ScalarType *type, Block *block, size_t size, GError **error);

/* A digest of its bytes, uncompressed. So damage shows when a probe is loaded, and is not laid to a
 * driver later. */
char *data_digest(const char *path, GError **error);

/* Writes the block's first `size` bytes as a *.zst holds them; false when a write fails. */
bool data_compress(const Block *block, size_t size, FILE *file);

/* A digest of the block's first `size` bytes. */
char *data_block_digest(const Block *block, size_t size);

/* Where a folder keeps the bytes with this digest; NULL when that is no digest. */
char *data_stored_path(const char *folder, const char *digest);

/* Writes those bytes there, compressed, unless they are there already and undamaged. */
bool data_store(const char *folder, const char *digest, const Block *block, size_t size,
                GError **error);
