#include "opencl/memory.h"

#include "opencl/status.h"

static const size_t ORIGIN[3] = {0, 0, 0};

bool memory_create(const Runtime *runtime, Memory *memory, const cl_image_format *format,
                   GError **error)
{
    static const cl_mem_object_type image_types[] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D,
                                                     CL_MEM_OBJECT_IMAGE3D};
    cl_int status = CL_SUCCESS;
    if (memory->dimensions == 0) {
        memory->handle =
            clCreateBuffer(runtime->context, CL_MEM_READ_WRITE, memory->bytes, NULL, &status);
        return cl_succeeded(status, "clCreateBuffer", error);
    }
    const cl_image_desc shape = {.image_type = image_types[memory->dimensions - 1],
                                 .image_width = memory->extent[0],
                                 .image_height = memory->extent[1],
                                 .image_depth = memory->extent[2]};
    memory->handle =
        clCreateImage(runtime->context, CL_MEM_READ_WRITE, format, &shape, NULL, &status);
    return cl_succeeded(status, "clCreateImage", error);
}

void memory_release(Memory *memory)
{
    g_clear_pointer(&memory->handle, clReleaseMemObject);
}

bool memory_write(const Runtime *runtime, const Memory *memory, const void *from, GError **error)
{
    const cl_int status = memory->dimensions
                              ? clEnqueueWriteImage(runtime->queue, memory->handle, CL_TRUE, ORIGIN,
                                                    memory->extent, 0, 0, from, 0, NULL, NULL)
                              : clEnqueueWriteBuffer(runtime->queue, memory->handle, CL_TRUE, 0,
                                                     memory->bytes, from, 0, NULL, NULL);
    /* A blocking write only promises that `from` is free again; the copy may still be under way,
     * and would count towards the next launch on the host clock. */
    return cl_succeeded(status, "writing to the device", error) &&
           cl_succeeded(clFinish(runtime->queue), "clFinish", error);
}

bool memory_read(const Runtime *runtime, const Memory *memory, void *to, GError **error)
{
    const cl_int status = memory->dimensions
                              ? clEnqueueReadImage(runtime->queue, memory->handle, CL_TRUE, ORIGIN,
                                                   memory->extent, 0, 0, to, 0, NULL, NULL)
                              : clEnqueueReadBuffer(runtime->queue, memory->handle, CL_TRUE, 0,
                                                    memory->bytes, to, 0, NULL, NULL);
    return cl_succeeded(status, "reading from the device", error);
}

cl_sampler sampler_create(const Runtime *runtime, bool normalized, cl_addressing_mode edge,
                          cl_filter_mode filter, GError **error)
{
    cl_int status = CL_SUCCESS;
    cl_sampler sampler = clCreateSampler(runtime->context, normalized, edge, filter, &status);
    return cl_succeeded(status, "clCreateSampler", error) ? sampler : NULL;
}

void sampler_release(cl_sampler sampler)
{
    if (sampler)
        clReleaseSampler(sampler);
}
