/* The functions of extensions that bear on a launch. They pass no layer, so the application is
 * handed stand-ins for them. Their types differ between versions of the headers. */
#include <string.h>

#include "layer/kernels.h"
#include "layer/objects.h"
#include "layer/record.h"

static const char RECORD_COMMAND[] = "clCommandNDRangeKernelKHR";
typedef cl_int(CL_API_CALL *RecordCommand)(void *, cl_command_queue, const void *, cl_kernel,
                                           cl_uint, const size_t *, const size_t *, const size_t *,
                                           cl_uint, const void *, void *, void *);

static const char SET_POINTER[] = "clSetKernelArgMemPointerINTEL";
typedef cl_int(CL_API_CALL *SetPointer)(cl_kernel, cl_uint, const void *);

/* The function as the kernel's own platform has it. */
static void *real_function(cl_kernel handle, const char *name)
{
    cl_context context = NULL;
    cl_device_id devices[64] = {NULL};
    cl_platform_id platform = NULL;
    next.clGetKernelInfo(handle, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    next.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    next.clGetDeviceInfo(devices[0], CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

/* The launches of a command buffer pass no layer either, so its kernels can only be named. */
static cl_int record_command(void *buffer, cl_command_queue queue, const void *properties,
                             cl_kernel handle, cl_uint dimensions, const size_t *offset,
                             const size_t *global, const size_t *local, cl_uint count,
                             const void *points, void *point, void *command)
{
    const RecordCommand real = (RecordCommand)real_function(handle, RECORD_COMMAND);
    const cl_int status = real ? real(buffer, queue, properties, handle, dimensions, offset, global,
                                      local, count, points, point, command)
                               : CL_INVALID_KERNEL;
    Kernel *kernel = status == CL_SUCCESS ? object_find(handle, OBJECT_KERNEL) : NULL;
    KernelRecord *record = kernel ? kernel_note_launch(kernel) : NULL;
    if (record && kernel->chosen)
        record->in_command_buffer = ledger->has_command_buffers = true;
    return status;
}

/* A buffer that this replaces may be freed, and must not be read. */
static cl_int set_pointer(cl_kernel handle, cl_uint index, const void *pointer)
{
    const SetPointer real = (SetPointer)real_function(handle, SET_POINTER);
    const cl_int status = real ? real(handle, index, pointer) : CL_INVALID_KERNEL;
    Kernel *kernel = status == CL_SUCCESS ? object_find(handle, OBJECT_KERNEL) : NULL;
    if (kernel && index < kernel->arg_count)
        kernel->args[index].passed = PASSED_NOTHING;
    return status;
}

static void *find_extension(cl_platform_id platform, const char *name)
{
    void *function = next.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (function && strcmp(name, RECORD_COMMAND) == 0)
        return (void *)record_command;
    return function && strcmp(name, SET_POINTER) == 0 ? (void *)set_pointer : function;
}

void hook_extensions(cl_icd_dispatch *table)
{
    table->clGetExtensionFunctionAddressForPlatform = find_extension;
}
