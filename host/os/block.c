#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/block.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_BLOCK = 4 * BLOCK_PIECE };

/* NULL where the temporary folder has no room; the space is taken first, since a write to a
 * mapping cannot report a full disk. */
static void *map_temporary(size_t size)
{
    const int fd = open(g_get_tmp_dir(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return NULL;
    void *data = fallocate(fd, 0, 0, (off_t)size) == 0
                     ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                     : MAP_FAILED;
    close(fd);
    return data == MAP_FAILED ? NULL : data;
}

Block *block_new(size_t size)
{
    void *mapping = size > LARGE_BLOCK ? map_temporary(size) : NULL;
    Block *block = g_rc_box_new(Block);
    *block = (Block){mapping ? mapping : g_malloc(size), size, mapping != NULL};
    return block;
}

Block *block_ref(Block *block)
{
    return g_rc_box_acquire(block);
}

static void block_clear(void *data)
{
    Block *block = data;
    if (block->mapped)
        munmap(block->data, block->size);
    else
        g_free(block->data);
}

void block_unref(Block *block)
{
    g_rc_box_release_full(block, block_clear);
}

size_t block_piece(const Block *block, size_t at, size_t end)
{
    if (block->mapped && at > 0)
        madvise(block->data, at, MADV_DONTNEED);
    return MIN(end - at, BLOCK_PIECE);
}

Block *block_copy(const Block *block)
{
    Block *copy = block_new(block->size);
    for (size_t at = 0, size; (size = block_piece(block, at, block->size)); at += size) {
        memcpy(copy->data + at, block->data + at, size);
        block_piece(copy, at + size, copy->size);
    }
    return copy;
}

bool blocks_equal(const Block *a, const Block *b)
{
    bool equal = a->size == b->size;
    for (size_t at = 0, size; a != b && equal && (size = block_piece(a, at, a->size)); at += size) {
        equal = memcmp(a->data + at, b->data + at, size) == 0;
        block_piece(b, at + size, b->size);
    }
    return equal;
}
