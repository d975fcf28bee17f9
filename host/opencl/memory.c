#include "opencl/memory.h"

#include <string.h>

#include "base/error.h"
#include "opencl/status.h"

enum { FORMAT_LIMIT = 512 };

static const size_t ORIGIN[3] = {0, 0, 0};

bool memory_create_buffer(const Runtime *runtime, size_t bytes, Memory *memory, GError **error)
{
    if (bytes > runtime->buffer_limit)
        return fail(error, ERROR_UNSUPPORTED,
                    "a buffer of %zu bytes is past the device's limit of %zu", bytes,
                    runtime->buffer_limit);
    cl_int status = CL_SUCCESS;
    *memory = (Memory){
        .handle = clCreateBuffer(runtime->context, CL_MEM_READ_WRITE, bytes, NULL, &status)};
    return cl_succeeded(status, "clCreateBuffer", error);
}

bool memory_create_sub_buffer(const Runtime *runtime, const Memory *parent, size_t offset,
                              size_t bytes, Memory *memory, GError **error)
{
    if (offset % runtime->buffer_alignment != 0)
        return fail(error, ERROR_UNSUPPORTED,
                    "on this device a sub-buffer begins at a multiple of %zu bytes, not at %zu",
                    runtime->buffer_alignment, offset);
    cl_int status = CL_SUCCESS;
    const cl_buffer_region region = {offset, bytes};
    *memory = (Memory){.handle = clCreateSubBuffer(parent->handle, CL_MEM_READ_WRITE,
                                                   CL_BUFFER_CREATE_TYPE_REGION, &region, &status)};
    return cl_succeeded(status, "clCreateSubBuffer", error);
}

static bool has_format(const Runtime *runtime, cl_mem_flags access, cl_mem_object_type type,
                       const cl_image_format *format)
{
    cl_image_format formats[FORMAT_LIMIT];
    cl_uint count = 0;
    clGetSupportedImageFormats(runtime->context, access, type, FORMAT_LIMIT, formats, &count);
    for (cl_uint i = 0; i < MIN(count, FORMAT_LIMIT); i++)
        if (memcmp(&formats[i], format, sizeof *format) == 0)
            return true;
    return false;
}

bool memory_create_image(const Runtime *runtime, const Image *image, size_t bytes, bool for_output,
                         Memory *memory, GError **error)
{
    cl_image_desc shape = image_description(image);
    const cl_mem_flags access =
        has_format(runtime, CL_MEM_READ_WRITE, shape.image_type, &image->format) ? CL_MEM_READ_WRITE
        : for_output                                                             ? CL_MEM_WRITE_ONLY
                                                                                 : CL_MEM_READ_ONLY;
    if (!has_format(runtime, access, shape.image_type, &image->format)) {
        g_autofree char *words = image_format_words(&image->format);
        g_autofree char *type = image_type_name(image);
        return fail(error, ERROR_UNSUPPORTED, "the device has no %s of the format %s", type, words);
    }
    Memory pixels = {};
    if (image->layout == IMAGE_BUFFER && !memory_create_buffer(runtime, bytes, &pixels, error))
        return false;
    shape.buffer = pixels.handle;
    cl_int status = CL_SUCCESS;
    *memory =
        (Memory){clCreateImage(runtime->context, access, &image->format, &shape, NULL, &status),
                 image, pixels.handle};
    return cl_succeeded(status, "clCreateImage", error);
}

void memory_release(Memory *memory)
{
    g_clear_pointer(&memory->handle, clReleaseMemObject);
    g_clear_pointer(&memory->pixels, clReleaseMemObject);
}

bool memory_write(const Runtime *runtime, const Memory *memory, const Block *from, GError **error)
{
    cl_int status = CL_SUCCESS;
    size_t at = 0;
    if (memory->image) {
        status = clEnqueueWriteImage(runtime->queue, memory->handle, CL_TRUE, ORIGIN,
                                     memory->image->extent, 0, 0, from->data, 0, NULL, NULL);
        at = from->size;
    }
    for (size_t size; status == CL_SUCCESS && (size = block_piece(from, at, from->size));
         at += size)
        status = clEnqueueWriteBuffer(runtime->queue, memory->handle, CL_TRUE, at, size,
                                      from->data + at, 0, NULL, NULL);
    /* A blocking write only promises that `from` is free again; the copy may still be under way,
     * and would count towards the next launch on the host clock. */
    return cl_succeeded(status, "writing to the device", error) &&
           cl_succeeded(clFinish(runtime->queue), "clFinish", error);
}

bool memory_read(const Runtime *runtime, const Memory *memory, Block *to, GError **error)
{
    cl_int status = CL_SUCCESS;
    size_t at = 0;
    if (memory->image) {
        status = clEnqueueReadImage(runtime->queue, memory->handle, CL_TRUE, ORIGIN,
                                    memory->image->extent, 0, 0, to->data, 0, NULL, NULL);
        at = to->size;
    }
    for (size_t size; status == CL_SUCCESS && (size = block_piece(to, at, to->size)); at += size)
        status = clEnqueueReadBuffer(runtime->queue, memory->handle, CL_TRUE, at, size,
                                     to->data + at, 0, NULL, NULL);
    return cl_succeeded(status, "reading from the device", error);
}

cl_sampler sampler_create(const Runtime *runtime, const Sampler *sampler, GError **error)
{
    cl_int status = CL_SUCCESS;
    cl_sampler made = clCreateSampler(runtime->context, sampler->normalized, sampler->addressing,
                                      sampler->filter, &status);
    return cl_succeeded(status, "clCreateSampler", error) ? made : NULL;
}

void sampler_release(cl_sampler sampler)
{
    if (sampler)
        clReleaseSampler(sampler);
}
