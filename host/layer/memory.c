#include "layer/memory.h"

#include <stdlib.h>
#include <string.h>

#include "layer/events.h"
#include "layer/objects.h"
#include "layer/system.h"

typedef struct Allocation {
    uintptr_t start, end;
    struct Allocation *chain;
} Allocation;

static Allocation *svm_allocations;

bool memory_overlaps(const Memory *a, const Memory *b)
{
    return a->space == b->space && a->start < b->start + b->size && b->start < a->start + a->size;
}

#define MEMORY_INFO(handle, name, value)                                                           \
    next.clGetMemObjectInfo(handle, name, sizeof(value), &(value), NULL)

static size_t image_size(cl_mem handle, cl_image_info name)
{
    size_t size = 0;
    next.clGetImageInfo(handle, name, sizeof size, &size, NULL);
    return size ? size : 1;
}

static ImageRecord describe_image(cl_mem handle, cl_mem_object_type type)
{
    cl_image_format format = {};
    next.clGetImageInfo(handle, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    ImageRecord image = {type,
                         format.image_channel_order,
                         format.image_channel_data_type,
                         (uint32_t)image_size(handle, CL_IMAGE_ELEMENT_SIZE),
                         {image_size(handle, CL_IMAGE_WIDTH), 1, 1}};
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        image.size[1] = image_size(handle, CL_IMAGE_ARRAY_SIZE);
    else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        image.size[1] = image_size(handle, CL_IMAGE_HEIGHT);
    if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        image.size[2] = image_size(handle, CL_IMAGE_ARRAY_SIZE);
    else if (type == CL_MEM_OBJECT_IMAGE3D)
        image.size[2] = image_size(handle, CL_IMAGE_DEPTH);
    return image;
}

static void CL_CALLBACK forget(cl_mem handle, void *memory)
{
    if (object_find(handle, OBJECT_MEMORY) == memory)
        object_remove(memory);
}

/* `parent` is the buffer that it was made from, if any. */
static cl_mem track_within(cl_mem handle, cl_mem parent)
{
    Memory *memory = object_add(handle, OBJECT_MEMORY, sizeof *memory);
    if (!memory)
        return handle;
    cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
    cl_mem_flags flags = 0;
    size_t size = 0, offset = 0;
    void *host = NULL;
    MEMORY_INFO(handle, CL_MEM_TYPE, type);
    MEMORY_INFO(handle, CL_MEM_FLAGS, flags);
    MEMORY_INFO(handle, CL_MEM_SIZE, size);
    *memory =
        (Memory){.handle = handle,
                 .space = handle,
                 .size = size,
                 .pipe = type == CL_MEM_OBJECT_PIPE,
                 .host_may_read = !(flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))};
    if (type != CL_MEM_OBJECT_BUFFER && !memory->pipe) {
        memory->image = describe_image(handle, type);
        memory->size += !size; /* some drivers give an image no size */
    }
    const Memory *whole = parent ? object_find(parent, OBJECT_MEMORY) : NULL;
    if (parent) {
        MEMORY_INFO(handle, CL_MEM_OFFSET, offset);
        memory->space = whole ? whole->space : parent;
        memory->start = offset + (whole ? whole->start : 0);
    } else if (flags & CL_MEM_USE_HOST_PTR) {
        MEMORY_INFO(handle, CL_MEM_HOST_PTR, host);
        memory->space = host ? NULL : handle;
        memory->start = (uintptr_t)host;
    }
    if (next.clSetMemObjectDestructorCallback)
        next.clSetMemObjectDestructorCallback(handle, forget, memory);
    return handle;
}

static cl_mem track(cl_mem handle)
{
    return track_within(handle, NULL);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    return track(next.clCreateBuffer(context, flags, size, host, status));
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                 cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    return track(next.clCreateBufferWithProperties(context, properties, flags, size, host, status));
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *status)
{
    return track_within(next.clCreateSubBuffer(parent, flags, type, region, status), parent);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *layout, void *host, cl_int *status)
{
    return track_within(next.clCreateImage(context, flags, format, layout, host, status),
                        layout ? layout->buffer : NULL);
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties *properties,
                                cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *layout, void *host, cl_int *status)
{
    return track_within(
        next.clCreateImageWithProperties(context, properties, flags, format, layout, host, status),
        layout ? layout->buffer : NULL);
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t pitch, void *host, cl_int *status)
{
    return track(next.clCreateImage2D(context, flags, format, width, height, pitch, host, status));
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t depth, size_t row_pitch,
                              size_t slice_pitch, void *host, cl_int *status)
{
    return track(next.clCreateImage3D(context, flags, format, width, height, depth, row_pitch,
                                      slice_pitch, host, status));
}

static cl_mem from_gl_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name, int *status)
{
    return track(next.clCreateFromGLBuffer(context, flags, name, status));
}

static cl_mem from_gl_renderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint name,
                                   cl_int *status)
{
    return track(next.clCreateFromGLRenderbuffer(context, flags, name, status));
}

static cl_mem from_gl_texture(cl_context context, cl_mem_flags flags, cl_GLenum target,
                              cl_GLint level, cl_GLuint name, cl_int *status)
{
    return track(next.clCreateFromGLTexture(context, flags, target, level, name, status));
}

/* A kernel may be waiting for its pipe's other end, which is yet to be launched. */
static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_size,
                          cl_uint packets, const cl_pipe_properties *properties, cl_int *status)
{
    events_never_wait();
    return track(next.clCreatePipe(context, flags, packet_size, packets, properties, status));
}

static cl_sampler track_sampler(cl_sampler handle)
{
    SamplerRecord *sampler = object_add(handle, OBJECT_SAMPLER, sizeof *sampler);
    if (sampler) {
        next.clGetSamplerInfo(handle, CL_SAMPLER_NORMALIZED_COORDS, sizeof(cl_bool),
                              &sampler->normalized, NULL);
        next.clGetSamplerInfo(handle, CL_SAMPLER_ADDRESSING_MODE, sizeof(cl_addressing_mode),
                              &sampler->addressing, NULL);
        next.clGetSamplerInfo(handle, CL_SAMPLER_FILTER_MODE, sizeof(cl_filter_mode),
                              &sampler->filter, NULL);
    }
    return handle;
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter,
                                 cl_int *status)
{
    return track_sampler(next.clCreateSampler(context, normalized, addressing, filter, status));
}

static cl_sampler create_sampler_with(cl_context context, const cl_sampler_properties *properties,
                                      cl_int *status)
{
    return track_sampler(next.clCreateSamplerWithProperties(context, properties, status));
}

/* Under LOCK_OBJECTS. */
static Allocation **allocation_at(uintptr_t address)
{
    Allocation **place = &svm_allocations;
    while (*place && (address < (*place)->start || address >= (*place)->end))
        place = &(*place)->chain;
    return place;
}

bool memory_of_svm(const void *pointer, Memory *memory)
{
    const uintptr_t address = (uintptr_t)pointer;
    system_lock(LOCK_OBJECTS);
    const Allocation *allocation = *allocation_at(address);
    if (allocation)
        *memory = (Memory){.start = address,
                           .size = allocation->end - address,
                           .interior = address != allocation->start};
    system_unlock(LOCK_OBJECTS);
    return allocation;
}

bool memory_holds_svm_pointer(const void *bytes, size_t size)
{
    uintptr_t low = UINTPTR_MAX, high = 0, word = 0;
    bool found = false;
    system_lock(LOCK_OBJECTS);
    for (const Allocation *each = svm_allocations; each; each = each->chain) {
        low = each->start < low ? each->start : low;
        high = each->end > high ? each->end : high;
    }
    for (size_t at = 0; high && !found && at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        found = word >= low && word < high && *allocation_at(word);
    }
    system_unlock(LOCK_OBJECTS);
    return found;
}

static void *svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    if (flags & CL_MEM_SVM_ATOMICS) /* a kernel may be waiting for the host to write there */
        events_never_wait();
    void *pointer = next.clSVMAlloc(context, flags, size, alignment);
    Allocation *allocation = pointer ? malloc(sizeof *allocation) : NULL;
    if (allocation) {
        system_lock(LOCK_OBJECTS);
        *allocation = (Allocation){(uintptr_t)pointer, (uintptr_t)pointer + size, svm_allocations};
        svm_allocations = allocation;
        system_unlock(LOCK_OBJECTS);
    }
    return pointer;
}

static void forget_svm(const void *pointer)
{
    system_lock(LOCK_OBJECTS);
    Allocation **place = allocation_at((uintptr_t)pointer), *allocation = *place;
    if (allocation)
        *place = allocation->chain;
    system_unlock(LOCK_OBJECTS);
    free(allocation);
}

static void svm_free(cl_context context, void *pointer)
{
    forget_svm(pointer);
    next.clSVMFree(context, pointer);
}

typedef void(CL_CALLBACK *SvmFreer)(cl_command_queue, cl_uint, void **, void *);

static cl_int enqueue_svm_free(cl_command_queue queue, cl_uint count, void **pointers,
                               SvmFreer freer, void *data, cl_uint wait_count,
                               const cl_event *wait_list, cl_event *event)
{
    for (cl_uint i = 0; pointers && !freer && i < count; i++)
        forget_svm(pointers[i]);
    return next.clEnqueueSVMFree(queue, count, pointers, freer, data, wait_count, wait_list, event);
}

void hook_memory(cl_icd_dispatch *table)
{
    table->clCreateBuffer = create_buffer;
    table->clCreateBufferWithProperties = create_buffer_with;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_image_with;
    table->clCreateImage2D = create_image_2d;
    table->clCreateImage3D = create_image_3d;
    table->clCreateFromGLBuffer = from_gl_buffer;
    table->clCreateFromGLRenderbuffer = from_gl_renderbuffer;
    table->clCreateFromGLTexture = from_gl_texture;
    table->clCreatePipe = create_pipe;
    table->clCreateSampler = create_sampler;
    table->clCreateSamplerWithProperties = create_sampler_with;
    table->clSVMAlloc = svm_alloc;
    table->clSVMFree = svm_free;
    table->clEnqueueSVMFree = enqueue_svm_free;
}
