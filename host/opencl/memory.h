/* Buffers, images and samplers on a device. */
#pragma once

#include "opencl/runtime.h"

typedef struct {
    cl_mem handle;
    size_t bytes;
    unsigned dimensions; /* 0 for a buffer */
    size_t extent[3];    /* of an image; 1 beyond its dimensions */
} Memory;

/* The caller fills in all but the handle. `format` is for images. */
bool memory_create(const Runtime *runtime, Memory *memory, const cl_image_format *format,
                   GError **error);
void memory_release(Memory *memory);

/* Both wait until the whole of it has been copied. */
bool memory_write(const Runtime *runtime, const Memory *memory, const void *from, GError **error);
bool memory_read(const Runtime *runtime, const Memory *memory, void *to, GError **error);

cl_sampler sampler_create(const Runtime *runtime, bool normalized, cl_addressing_mode edge,
                          cl_filter_mode filter, GError **error);
void sampler_release(cl_sampler sampler);
