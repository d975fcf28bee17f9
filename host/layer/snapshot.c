#include "layer/snapshot.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "layer/events.h"
#include "layer/latches.h"
#include "layer/record.h"
#include "layer/system.h"

enum { IDLE_RETRIES = 3, PIECE_SIZE = 8 << 20, PATH_SIZE = sizeof ledger->settings.spool + 64 };

typedef struct {
    XXH3_state_t digest; /* of the region that is being stored, as are the next two */
    size_t stored;
    char path[PATH_SIZE];
    LaunchRecord *launch;
    Moment moment;
    atomic_uint users; /* the launching thread, and each piece that is still to come */
} Snapshot;

typedef struct {
    Snapshot *snapshot;
    cl_event read;
    uint32_t region;
    size_t size;
    max_align_t bytes[];
} Piece;

/* A piece of a buffer, or whole rows of one slice of an image. */
typedef struct {
    size_t origin[3], extent[3], size;
} Window;

static int finish_region(Snapshot *snapshot, RegionRecord *region)
{
    const XXH128_hash_t digest = XXH3_128bits_digest(&snapshot->digest);
    char *name = region->contents[snapshot->moment], path[PATH_SIZE];
    snprintf(name, DIGEST_LENGTH + 1, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
    snprintf(path, sizeof path, "%s/%s", ledger->settings.spool, name);
    const int cause = system_move(snapshot->path, path);
    if (!cause)
        ledger->spooled_bytes += region->size;
    snapshot->stored = 0;
    return cause == EEXIST ? 0 : cause;
}

static void store(Snapshot *snapshot, const Piece *piece)
{
    RegionRecord *region = (RegionRecord *)record_at(snapshot->launch->regions) + piece->region;
    if (memory_holds_svm_pointer(piece->bytes, piece->size)) {
        record_gap(snapshot->launch, GAP_SVM_POINTERS, 0);
        return;
    }
    if (snapshot->stored == 0) {
        XXH3_128bits_reset(&snapshot->digest);
        snprintf(snapshot->path, PATH_SIZE, "%s/%" PRIu64, ledger->settings.spool,
                 atomic_fetch_add(&ledger->spooled_files, 1));
    }
    XXH3_128bits_update(&snapshot->digest, piece->bytes, piece->size);
    int cause = system_append(snapshot->path, snapshot->stored, piece->bytes, piece->size);
    snapshot->stored += piece->size;
    if (!cause && snapshot->stored == region->size)
        cause = finish_region(snapshot, region);
    if (cause)
        record_gap(snapshot->launch, GAP_SYSTEM, cause);
}

/* A launch that does nothing, as in a warm-up, would pass on any driver. A later one may do more.
 */
static void try_again_if_idle(LaunchRecord *launch)
{
    const RegionRecord *regions = record_at(launch->regions);
    for (size_t i = 0; i < launch->regions.size / sizeof *regions; i++)
        if (strcmp(regions[i].contents[BEFORE], regions[i].contents[AFTER]) != 0)
            return;
    launch->idle = true;
    ShapeRecord *shape = &ledger->shapes[launch->shape];
    if (shape->idle_launches++ < IDLE_RETRIES)
        shape->kept = false;
}

static void leave(Snapshot *snapshot)
{
    if (--snapshot->users > 0)
        return;
    if (snapshot->stored) /* half a region, which would only fill the disk */
        remove(snapshot->path);
    snapshot->launch->stored[snapshot->moment] = !snapshot->launch->gap;
    if (snapshot->moment == AFTER && !snapshot->launch->gap)
        try_again_if_idle(snapshot->launch);
    free(snapshot);
}

static void consume(void *data, cl_int status)
{
    Piece *piece = data;
    Snapshot *snapshot = piece->snapshot;
    record_gap(snapshot->launch, status == CL_COMPLETE ? GAP_NONE : GAP_DRIVER, status);
    if (!snapshot->launch->gap)
        store(snapshot, piece);
    free(piece);
    leave(snapshot);
}

/* Memory that the host may not read goes through a buffer that it may. */
static cl_int read_copy(cl_command_queue queue, const Memory *memory, const Window *window,
                        WaitList after, Piece *piece)
{
    cl_context context = NULL;
    cl_event copied = NULL;
    cl_int status = CL_SUCCESS;
    next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem copy = next.clCreateBuffer(context, CL_MEM_READ_WRITE, window->size, NULL, &status);
    if (!copy)
        return status;
    /* PoCL 3.1 crashes when it copies from such an image, whose buffer holds the same bytes. */
    cl_mem buffer = memory->image.type ? NULL : memory->handle;
    if (memory->image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        next.clGetImageInfo(memory->handle, CL_IMAGE_BUFFER, sizeof(cl_mem), &buffer, NULL);
    status = buffer ? next.clEnqueueCopyBuffer(queue, buffer, copy, window->origin[0], 0,
                                               window->size, after.count, after.events, &copied)
                    : next.clEnqueueCopyImageToBuffer(queue, memory->handle, copy, window->origin,
                                                      window->extent, 0, after.count, after.events,
                                                      &copied);
    if (status == CL_SUCCESS) {
        status = next.clEnqueueReadBuffer(queue, copy, CL_FALSE, 0, window->size, piece->bytes, 1,
                                          &copied, &piece->read);
        events_release(copied);
    }
    next.clReleaseMemObject(copy);
    return status;
}

static cl_int enqueue_read(cl_command_queue queue, const Memory *memory, const Window *window,
                           WaitList after, Piece *piece)
{
    if (!memory->handle) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the application's own pointer */
        const void *from = (const void *)(uintptr_t)(memory->start + window->origin[0]);
        return next.clEnqueueSVMMemcpy(queue, CL_FALSE, piece->bytes, from, window->size,
                                       after.count, after.events, &piece->read);
    }
    if (!memory->host_may_read)
        return read_copy(queue, memory, window, after, piece);
    if (memory->image.type)
        return next.clEnqueueReadImage(queue, memory->handle, CL_FALSE, window->origin,
                                       window->extent, 0, 0, piece->bytes, after.count,
                                       after.events, &piece->read);
    return next.clEnqueueReadBuffer(queue, memory->handle, CL_FALSE, window->origin[0],
                                    window->size, piece->bytes, after.count, after.events,
                                    &piece->read);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The window that begins `at` bytes in; its size is 0 at the end. */
static Window window_at(const Memory *memory, size_t at)
{
    const ImageRecord *image = &memory->image;
    if (!image->type)
        return (Window){.origin = {at}, .size = least(memory->size - at, PIECE_SIZE)};
    const size_t row_size = image->size[0] * image->pixel_size, row = at / row_size;
    const size_t y = row % image->size[1], z = row / image->size[1];
    const size_t rows =
        z < image->size[2] ? least(image->size[1] - y, PIECE_SIZE / row_size + 1) : 0;
    return (Window){{0, y, z}, {image->size[0], rows, 1}, rows * row_size};
}

/* Returns a latch, if the piece is still to come. */
static cl_event read_piece(Snapshot *snapshot, const Part *part, const Window *window,
                           cl_command_queue queue, WaitList after)
{
    Piece *piece = malloc(sizeof *piece + window->size);
    if (!piece) {
        record_gap(snapshot->launch, GAP_SYSTEM, ENOMEM);
        return NULL;
    }
    *piece = (Piece){snapshot, NULL, part->region, window->size};
    snapshot->users++;
    cl_int stage = enqueue_read(queue, &part->memory, window, after, piece);
    cl_event read = piece->read, latch = NULL;
    if (stage == CL_SUCCESS) {
        next.clFlush(queue);
        stage = events_wait(read);
    }
    if (stage <= CL_COMPLETE)
        consume(piece, stage);
    else
        latch = latch_after(read, snapshot->launch, consume, piece);
    if (read)
        events_release(read);
    return latch;
}

/* Each read waits until the one before it is stored, so only one piece's pages are in use. */
cl_event snapshot_take(LaunchRecord *launch, Moment moment, const Part *parts, size_t count,
                       cl_command_queue queue, WaitList after)
{
    Snapshot *snapshot = aligned_alloc(alignof(Snapshot), sizeof *snapshot);
    if (!snapshot) {
        record_gap(launch, GAP_SYSTEM, ENOMEM);
        return NULL;
    }
    *snapshot = (Snapshot){.launch = launch, .moment = moment, .users = 1};
    cl_event latch = NULL;
    for (const Part *part = parts; part < parts + count; part++) {
        for (size_t at = part->skip; !launch->gap;) {
            const Window window = window_at(&part->memory, at);
            if (!window.size)
                break;
            at += window.size;
            cl_event earlier = latch;
            latch = read_piece(snapshot, part, &window, queue,
                               earlier ? (WaitList){1, &earlier} : after);
            if (earlier)
                next.clReleaseEvent(earlier);
        }
    }
    leave(snapshot);
    return latch;
}
