#include "device/handle.h"

#include "base/error.h"

json_t *handle_open_request(const DeviceHandle *handle, bool prove)
{
    return json_pack("{s:s,s:s*,s:i,s:i,s:i,s:b}", "do", "open", "target", handle->target,
                     "platform", handle->platform_index, "device", handle->device_index, "of",
                     handle->device_count, "prove", prove);
}

DeviceHandle *handle_for_target(const WorkerSettings *settings, const char *target, GError **error)
{
    DeviceHandle *handle = g_new(DeviceHandle, 1);
    *handle = (DeviceHandle){.device = device_new(),
                             .label = g_utf8_make_valid(target, -1),
                             .target = g_utf8_make_valid(target, -1),
                             .spare = worker_start(settings, NULL)};
    const double limit = worker_start_limit(settings);
    worker_ask(handle->spare, handle_open_request(handle, false), limit);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    g_ptr_array_add(workers, handle->spare);

    g_autoptr(json_t) reply = NULL;
    if (workers_wait(workers, 2 * limit))
        reply = worker_outcome(handle->spare, error);
    else
        fail(error, ERROR_DRIVER, "interrupted");
    if (reply &&
        schema_read(&device_schema, json_object_get(reply, "device"), handle->device, error))
        return handle;
    handle_free(handle);
    return NULL;
}

void handle_free(DeviceHandle *handle)
{
    g_clear_pointer(&handle->spare, worker_free);
    device_free(handle->device);
    g_free(handle->label);
    g_free(handle->target);
    g_free(handle->address);
    g_free(handle->library);
    g_free(handle);
}
