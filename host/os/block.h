/* Bytes on the host. A large block lives in a temporary file, and is walked a piece at a time, so
 * that a launch's copies of its buffers take hardly any memory beside the device's own. */
#pragma once

#include <glib.h>

/* A multiple of every element's size. */
enum { BLOCK_PIECE = 3 << 22 };

typedef struct {
    guint8 *data;
    size_t size;
    bool mapped;
} Block;

/* Its bytes are not set. References are counted. */
Block *block_new(size_t size);
Block *block_ref(Block *block);
void block_unref(Block *block);

/* For `for (at = 0; (size = block_piece(block, at, end)); at += size)`: the size of the piece at
 * `at`, or 0 at `end`. The memory of what lies before it is given back, and its bytes stay. */
size_t block_piece(const Block *block, size_t at, size_t end);

Block *block_copy(const Block *block);
bool blocks_equal(const Block *a, const Block *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_unref)
