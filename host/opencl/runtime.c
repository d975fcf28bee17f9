#include "opencl/runtime.h"

#include "base/error.h"
#include "base/text.h"
#include "opencl/platforms.h"
#include "opencl/status.h"
#include "os/system.h"

static bool find_device(guint platform_index, guint device_index, guint device_count,
                        cl_platform_id *platform, cl_device_id *device, GError **error)
{
    g_autoptr(GArray) platforms = platform_ids(error);
    if (!platforms)
        return false;
    if (platform_index >= platforms->len)
        return fail(error, ERROR_DRIVER, "the platform has gone");
    *platform = g_array_index(platforms, cl_platform_id, platform_index);
    g_autoptr(GArray) devices = platform_device_ids(*platform, error);
    if (!devices)
        return false;
    if (device_index >= devices->len || (device_count && devices->len != device_count))
        return fail(error, ERROR_DRIVER,
                    "a device has gone or come, so its number may now be another's");
    *device = g_array_index(devices, cl_device_id, device_index);
    return true;
}

Runtime *runtime_open(guint platform_index, guint device_index, guint device_count, GError **error)
{
    cl_platform_id platform = NULL;
    cl_device_id id = NULL;
    if (!find_device(platform_index, device_index, device_count, &platform, &id, error))
        return NULL;

    cl_int status = CL_SUCCESS;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_context context = clCreateContext(properties, 1, &id, NULL, NULL, &status);
    if (!cl_succeeded(status, "clCreateContext", error))
        return NULL;
    cl_command_queue queue = clCreateCommandQueue(context, id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (!cl_succeeded(status, "clCreateCommandQueue", error)) {
        clReleaseContext(context);
        return NULL;
    }

    size_t widths[16] = {SIZE_MAX};
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof widths, widths, NULL);
    g_autofree char *extensions = device_text(id, CL_DEVICE_EXTENSIONS);
    const gint64 alignment_bits =
        device_number(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof(cl_uint), 8);
    Runtime *runtime = g_new(Runtime, 1);
    *runtime = (Runtime){
        .device = id,
        .context = context,
        .queue = queue,
        .type = device_type(id),
        .extensions = text_words(extensions, " "),
        .group_width = widths[0],
        .compute_units = (size_t)device_number(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), 1),
        .local_bytes = (size_t)device_number(id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), 32768),
        .global_bytes =
            (size_t)device_number(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), G_MAXINT64),
        .buffer_limit =
            (size_t)device_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), G_MAXINT64),
        .buffer_alignment = (size_t)MAX(alignment_bits / 8, 1),
        .timer_resolution =
            (size_t)device_number(id, CL_DEVICE_PROFILING_TIMER_RESOLUTION, sizeof(size_t), 1),
        .simulated = device_is_simulated(id),
        .has_images = device_number(id, CL_DEVICE_IMAGE_SUPPORT, sizeof(cl_bool), 0) != 0,
        .has_linker = device_number(id, CL_DEVICE_LINKER_AVAILABLE, sizeof(cl_bool), 0) != 0,
    };
    return runtime;
}

void runtime_close(Runtime *runtime)
{
    clReleaseCommandQueue(runtime->queue);
    clReleaseContext(runtime->context);
    g_strfreev(runtime->extensions);
    g_free(runtime);
}

bool runtime_has_extension(const Runtime *runtime, const char *name)
{
    return text_index((const char *const *)runtime->extensions, name) >= 0;
}

static bool read_stamp(cl_event event, cl_profiling_info which, cl_ulong *stamp)
{
    return clGetEventProfilingInfo(event, which, sizeof *stamp, stamp, NULL) == CL_SUCCESS;
}

bool runtime_begin(const Runtime *runtime, cl_kernel kernel, const Range *range, Pending *launch,
                   GError **error)
{
    /* A CPU driver may compile a slower kernel for any offset that it is given. */
    const bool shifted = range->offset[0] || range->offset[1] || range->offset[2];
    launch->began = os_nanoseconds();
    return cl_succeeded(clEnqueueNDRangeKernel(runtime->queue, kernel, range->dimensions,
                                               shifted ? range->offset : NULL, range->global,
                                               range->local[0] ? range->local : NULL, 0, NULL,
                                               &launch->event),
                        "clEnqueueNDRangeKernel", error);
}

bool runtime_await(Pending launch, LaunchTimes *times, GError **error)
{
    cl_event event = launch.event;
    const cl_int status = clWaitForEvents(1, &event);
    *times = (LaunchTimes){.host = os_nanoseconds() - launch.began};

    /* A kernel that failed says why in its event, even where the wait reports success. */
    cl_int outcome = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof outcome, &outcome, NULL);
    times->has_stamps = read_stamp(event, CL_PROFILING_COMMAND_START, &times->start) &&
                        read_stamp(event, CL_PROFILING_COMMAND_END, &times->end);
    clReleaseEvent(event);
    return cl_succeeded(outcome < 0 ? outcome : status, "the kernel", error);
}

bool runtime_launch(const Runtime *runtime, cl_kernel kernel, const Range *range,
                    LaunchTimes *times, GError **error)
{
    Pending launch;
    return runtime_begin(runtime, kernel, range, &launch, error) &&
           runtime_await(launch, times, error);
}
