#include "opencl/status.h"

#include "base/error.h"

#define ROW(status, code)                                                                          \
    {                                                                                              \
#status, status, code                                                                      \
    }

static const struct {
    const char *name;
    cl_int status;
    ErrorCode code;
} statuses[] = {
    ROW(CL_DEVICE_NOT_FOUND, ERROR_DRIVER),
    ROW(CL_DEVICE_NOT_AVAILABLE, ERROR_DRIVER),
    ROW(CL_COMPILER_NOT_AVAILABLE, ERROR_BUILD),
    ROW(CL_MEM_OBJECT_ALLOCATION_FAILURE, ERROR_DRIVER),
    ROW(CL_OUT_OF_RESOURCES, ERROR_DRIVER),
    ROW(CL_OUT_OF_HOST_MEMORY, ERROR_DRIVER),
    ROW(CL_IMAGE_FORMAT_NOT_SUPPORTED, ERROR_UNSUPPORTED),
    ROW(CL_BUILD_PROGRAM_FAILURE, ERROR_BUILD),
    ROW(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, ERROR_DRIVER),
    ROW(CL_COMPILE_PROGRAM_FAILURE, ERROR_BUILD),
    ROW(CL_LINKER_NOT_AVAILABLE, ERROR_UNSUPPORTED),
    ROW(CL_LINK_PROGRAM_FAILURE, ERROR_BUILD),
    ROW(CL_INVALID_VALUE, ERROR_DRIVER),
    ROW(CL_INVALID_PLATFORM, ERROR_DRIVER),
    ROW(CL_INVALID_DEVICE, ERROR_DRIVER),
    ROW(CL_INVALID_CONTEXT, ERROR_DRIVER),
    ROW(CL_INVALID_COMMAND_QUEUE, ERROR_DRIVER),
    ROW(CL_INVALID_MEM_OBJECT, ERROR_DRIVER),
    ROW(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_IMAGE_SIZE, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_BINARY, ERROR_BUILD),
    ROW(CL_INVALID_BUILD_OPTIONS, ERROR_BUILD),
    ROW(CL_INVALID_PROGRAM_EXECUTABLE, ERROR_BUILD),
    ROW(CL_INVALID_KERNEL_NAME, ERROR_BUILD),
    ROW(CL_INVALID_ARG_VALUE, ERROR_BUILD),
    ROW(CL_INVALID_ARG_SIZE, ERROR_BUILD),
    ROW(CL_INVALID_KERNEL_ARGS, ERROR_BUILD),
    ROW(CL_INVALID_WORK_GROUP_SIZE, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_WORK_ITEM_SIZE, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_EVENT, ERROR_DRIVER),
    ROW(CL_INVALID_OPERATION, ERROR_DRIVER),
    ROW(CL_INVALID_BUFFER_SIZE, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_GLOBAL_WORK_SIZE, ERROR_UNSUPPORTED),
    ROW(CL_INVALID_COMPILER_OPTIONS, ERROR_BUILD),
    ROW(CL_INVALID_LINKER_OPTIONS, ERROR_BUILD),
};

bool cl_succeeded(cl_int status, const char *call, GError **error)
{
    if (status == CL_SUCCESS)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++)
        if (statuses[i].status == status)
            return fail(error, statuses[i].code, "%s gave %s", call, statuses[i].name);
    return fail(error, ERROR_DRIVER, "%s gave error %d", call, status);
}
