/* Buffers, images and samplers on a device. */
#pragma once

#include "launch/arg.h"
#include "opencl/runtime.h"
#include "os/block.h"

typedef struct {
    cl_mem handle;
    const Image *image; /* borrowed; NULL for a buffer */
    cl_mem pixels;      /* the buffer behind an image of IMAGE_BUFFER */
} Memory;

bool memory_create_buffer(const Runtime *runtime, size_t bytes, Memory *memory, GError **error);
bool memory_create_sub_buffer(const Runtime *runtime, const Memory *parent, size_t offset,
                              size_t bytes, Memory *memory, GError **error);

/* Some formats can be read or written but not both; `for_output` chooses then. */
bool memory_create_image(const Runtime *runtime, const Image *image, size_t bytes, bool for_output,
                         Memory *memory, GError **error);

void memory_release(Memory *memory);

/* Both wait until the whole block has been copied. */
bool memory_write(const Runtime *runtime, const Memory *memory, const Block *from, GError **error);
bool memory_read(const Runtime *runtime, const Memory *memory, Block *to, GError **error);

cl_sampler sampler_create(const Runtime *runtime, const Sampler *sampler, GError **error);
void sampler_release(cl_sampler sampler);
