#include "opencl/kernel.h"

#include <CL/cl_ext.h>

#include "opencl/status.h"

bool kernel_create(cl_program program, const char *name, cl_kernel *kernel, GError **error)
{
    cl_int status = CL_SUCCESS;
    *kernel = clCreateKernel(program, name, &status);
    return status == CL_INVALID_KERNEL_NAME || cl_succeeded(status, "clCreateKernel", error);
}

void kernel_release(cl_kernel kernel)
{
    if (kernel)
        clReleaseKernel(kernel);
}

unsigned kernel_arg_count(cl_kernel kernel)
{
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    return count;
}

bool kernel_arg_describe(cl_kernel kernel, unsigned index, KernelArg *arg)
{
    cl_kernel_arg_address_qualifier space = 0;
    *arg = (KernelArg){};
    if (clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                           NULL) != CL_SUCCESS ||
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof arg->type - 1, arg->type,
                           NULL) != CL_SUCCESS)
        return false;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof arg->name - 1, arg->name, NULL);
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    arg->has_access = access != CL_KERNEL_ARG_ACCESS_NONE;
    arg->space = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? SPACE_PRIVATE
                 : space == CL_KERNEL_ARG_ADDRESS_LOCAL ? SPACE_LOCAL
                                                        : SPACE_GLOBAL;
    return arg->type[0] != '\0';
}

bool kernel_arg_set(cl_kernel kernel, unsigned index, size_t size, const void *value,
                    GError **error)
{
    return cl_succeeded(clSetKernelArg(kernel, index, size, value), "clSetKernelArg", error);
}

static bool group_info(const Runtime *runtime, cl_kernel kernel, cl_kernel_work_group_info query,
                       size_t size, void *value)
{
    return clGetKernelWorkGroupInfo(kernel, runtime->device, query, size, value, NULL) ==
           CL_SUCCESS;
}

size_t kernel_group_limit(const Runtime *runtime, cl_kernel kernel)
{
    size_t limit = 1;
    group_info(runtime, kernel, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit);
    return MAX(limit, 1);
}

size_t kernel_local_bytes(const Runtime *runtime, cl_kernel kernel)
{
    cl_ulong bytes = 0;
    group_info(runtime, kernel, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes);
    return (size_t)bytes;
}

bool kernel_required_group(const Runtime *runtime, cl_kernel kernel, size_t local[3])
{
    return group_info(runtime, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof *local,
                      local) &&
           local[0] != 0;
}

void kernel_record_resources(const Runtime *runtime, cl_kernel kernel, Measurement *variant)
{
    /* CPU drivers answer these with a constant. */
    if (runtime->type != DEVICE_GPU)
        return;
    cl_ulong bytes = 0;
    if (group_info(runtime, kernel, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes, &bytes))
        variant->resources.private_bytes = (gint64)MIN(bytes, G_MAXUINT32);
    if (runtime_has_extension(runtime, "cl_intel_required_subgroup_size") &&
        group_info(runtime, kernel, CL_KERNEL_SPILL_MEM_SIZE_INTEL, sizeof bytes, &bytes))
        variant->resources.spill_bytes = (gint64)MIN(bytes, G_MAXUINT32);
}
