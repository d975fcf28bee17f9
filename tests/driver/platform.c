/* The entry points that a loader looks for; platforms, devices and contexts. */
#include <CL/cl_ext.h>
#include <string.h>

#include "objects.h"

cl_icd_dispatch dispatch;

cl_int answer(Query query, const void *value, size_t size)
{
    if (query.value && query.room < size)
        return CL_INVALID_VALUE;
    if (query.value)
        memcpy(query.value, value, size);
    if (query.size)
        *query.size = size;
    return CL_SUCCESS;
}

cl_int answer_text(Query query, const char *text)
{
    return answer(query, text, strlen(text) + 1);
}

void *created(void *object, cl_int status, cl_int *place)
{
    if (place)
        *place = status;
    return status == CL_SUCCESS ? object : NULL;
}

static cl_int list(const GPtrArray *objects, cl_uint room, void *ids, cl_uint *count)
{
    if (ids && objects->len > 0)
        memcpy(ids, objects->pdata, MIN(room, objects->len) * sizeof(void *));
    if (count)
        *count = objects->len;
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id id, cl_platform_info name, size_t room, void *value,
                            size_t *size)
{
    const Line *line = ((Platform *)id)->line;
    const Query query = {room, value, size};
    switch (name) {
    case CL_PLATFORM_NAME:
        return answer_text(query, line_text(line, "name", "Scripted"));
    case CL_PLATFORM_VENDOR:
        return answer_text(query, line_text(line, "vendor", "Acme"));
    case CL_PLATFORM_VERSION:
        return answer_text(query, line_text(line, "version", "OpenCL 1.2"));
    case CL_PLATFORM_EXTENSIONS:
        return answer_text(query, "cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return answer_text(query, "SCRIPTED");
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_device_type type_of(const Device *device)
{
    const char *type = line_text(device->line, "type", "gpu");
    return g_str_equal(type, "gpu")   ? CL_DEVICE_TYPE_GPU
           : g_str_equal(type, "cpu") ? CL_DEVICE_TYPE_CPU
                                      : CL_DEVICE_TYPE_ACCELERATOR;
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids,
                         cl_uint *count)
{
    const GPtrArray *devices = ((Platform *)id)->devices;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < devices->len; i++)
        if (type_of(devices->pdata[i]) & type)
            g_ptr_array_add(found, devices->pdata[i]);
    const cl_int status = script_play(&(Moment){.stage = "devices"});
    return status ? status : found->len ? list(found, room, ids, count) : CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id id, cl_device_info name, size_t room, void *value,
                          size_t *size)
{
    const Device *device = (Device *)id;
    const Query query = {room, value, size};
    switch (name) {
    case CL_DEVICE_NAME:
        return answer_text(query, device->name);
    case CL_DEVICE_PLATFORM:
        return ANSWER(query, cl_platform_id, (cl_platform_id)device->platform);
    case CL_DEVICE_BOARD_NAME_AMD:
        return answer_text(query, line_text(device->line, "board", ""));
    case CL_DEVICE_PCI_BUS_INFO_KHR:
        return line_text(device->line, "bus", NULL)
                   ? answer(query,
                            (cl_uint[]){0, (cl_uint)line_number(device->line, "bus", 0), 0, 0},
                            4 * sizeof(cl_uint))
                   : CL_INVALID_VALUE;
    case CL_DRIVER_VERSION:
        return answer_text(query, line_text(device->line, "driver", "1.0"));
    case CL_DEVICE_VERSION:
        return answer_text(query, line_text(device->line, "version", "OpenCL 1.2"));
    case CL_DEVICE_EXTENSIONS:
        return answer_text(query, line_text(device->line, "extensions", "cl_khr_fp64"));
    case CL_DEVICE_TYPE:
        return ANSWER(query, cl_device_type, type_of(device));
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(query, cl_uint, (cl_uint)line_number(device->line, "units", 1));
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION:
        return ANSWER(query, size_t, 1000);
    case CL_DEVICE_LINKER_AVAILABLE:
        return ANSWER(query, cl_bool, CL_TRUE);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_context create_context(const cl_context_properties *, cl_uint, const cl_device_id *ids,
                                 void (*)(const char *, const void *, size_t, void *), void *,
                                 cl_int *status)
{
    Device *device = (Device *)ids[0];
    return created(device, script_play(&(Moment){.stage = "context", .device = device->name}),
                   status);
}

static cl_int release_context(cl_context context)
{
    return script_play(&(Moment){.stage = "close", .device = ((Device *)context)->name});
}

static cl_command_queue create_queue(cl_context context, cl_device_id, cl_command_queue_properties,
                                     cl_int *status)
{
    return created(context, CL_SUCCESS, status);
}

static cl_int leave_queue(cl_command_queue)
{
    return CL_SUCCESS;
}

static GPtrArray *make_platforms(void)
{
    GPtrArray *platforms = g_ptr_array_new();
    const GPtrArray *lines = script_lines();
    Platform *platform = NULL;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = lines->pdata[i];
        const bool is_platform = g_str_equal(line->verb, "platform");
        const bool is_device = g_str_equal(line->verb, "device");
        if (is_platform || (is_device && !platform)) {
            platform = g_new(Platform, 1);
            *platform = (Platform){&dispatch, is_platform ? line : script_settings("", NULL),
                                   g_ptr_array_new()};
            g_ptr_array_add(platforms, platform);
        }
        if (is_device && !script_marked_at(line_text(line, "until", ""))) {
            Device *device = g_new(Device, 1);
            *device = (Device){&dispatch, line, line_text(line, "name", "Scripted GPU"), platform};
            g_ptr_array_add(platform->devices, device);
        }
    }
    return platforms;
}

static cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count)
{
    static GPtrArray *platforms;
    if (!platforms) {
        dispatch = (cl_icd_dispatch){.clGetPlatformInfo = platform_info,
                                     .clGetDeviceIDs = device_ids,
                                     .clGetDeviceInfo = device_info,
                                     .clCreateContext = create_context,
                                     .clReleaseContext = release_context,
                                     .clCreateCommandQueue = create_queue,
                                     .clReleaseCommandQueue = leave_queue,
                                     .clFinish = leave_queue};
        add_program_calls();
        add_launch_calls();
        platforms = make_platforms();
    }
    const cl_int status = script_play(&(Moment){.stage = "platforms"});
    list(platforms, room, ids, count);
    return status ? status : platforms->len ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name)
{
    return g_str_equal(name, "clIcdGetPlatformIDsKHR") ? (void *)platform_ids
           : g_str_equal(name, "clGetPlatformInfo")    ? (void *)platform_info
                                                       : NULL;
}
