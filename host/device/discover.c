#include "device/discover.h"

#include <string.h>

#include "base/text.h"
#include "device/registry.h"
#include "os/interrupt.h"

/* One worker's view of the platforms. */
typedef struct {
    const Registration *registration; /* NULL for the view with every driver loaded */
    Worker *worker;
    json_t *reply;
    GError *error;
} View;

static void view_clear(void *data)
{
    View *view = data;
    g_clear_pointer(&view->worker, worker_free);
    json_decref(view->reply);
    g_clear_error(&view->error);
}

static void platform_free(void *data)
{
    Platform *platform = data;
    g_free(platform->name);
    g_free(platform->version);
    g_free(platform->file);
    g_free(platform->problem);
    g_ptr_array_unref(platform->handles);
    g_free(platform);
}

static void silent_driver_free(void *data)
{
    SilentDriver *driver = data;
    g_free(driver->origin);
    g_free(driver->library);
    g_free(driver->problem);
    g_free(driver);
}

static const char *library_of(const View *view)
{
    return view->registration ? view->registration->library : NULL;
}

static void add_view(GArray *views, const WorkerSettings *settings,
                     const Registration *registration)
{
    View view = {.registration = registration};
    if (!registration || registration->library) {
        view.worker = worker_start(settings, library_of(&view));
        worker_ask(view.worker, json_pack("{s:s,s:s*}", "do", "list", "library", library_of(&view)),
                   worker_start_limit(settings));
    }
    g_array_append_val(views, view);
}

static void await_views(GArray *views)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (guint i = 0; i < views->len; i++)
        if (g_array_index(views, View, i).worker)
            g_ptr_array_add(waiting, g_array_index(views, View, i).worker);
    while (waiting->len > 0 && !interrupted()) {
        Worker *done = workers_wait(waiting, 60);
        for (guint i = 0; done && i < views->len; i++) {
            View *view = &g_array_index(views, View, i);
            if (view->worker == done)
                view->reply = worker_outcome(done, &view->error);
        }
        g_ptr_array_remove(waiting, done);
    }
}

static void add_devices(Platform *platform, View *view, guint index, const json_t *devices)
{
    for (size_t i = 0; i < json_array_size(devices); i++) {
        DeviceHandle *handle = g_new(DeviceHandle, 1);
        *handle = (DeviceHandle){.device = device_new(),
                                 .address = g_strdup(json_string_value(
                                     json_object_get(json_array_get(devices, i), "address"))),
                                 .library = g_strdup(library_of(view)),
                                 .platform_index = index,
                                 .device_index = (guint)i,
                                 .device_count = (guint)json_array_size(devices),
                                 .spare = g_steal_pointer(&view->worker)};
        schema_read(&device_schema, json_array_get(devices, i), handle->device, NULL);
        for (guint earlier = 0; earlier < i; earlier++)
            handle->device->slot +=
                g_str_equal(((DeviceHandle *)platform->handles->pdata[earlier])->device->name,
                            handle->device->name);
        g_ptr_array_add(platform->handles, handle);
    }
}

static GPtrArray *platforms_in(View *view)
{
    GPtrArray *platforms = g_ptr_array_new_with_free_func(platform_free);
    const json_t *listed = json_object_get(view->reply, "platforms");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *json = json_array_get(listed, i);
        Platform *platform = g_new(Platform, 1);
        *platform =
            (Platform){.name = g_strdup(message_text(json, "name")),
                       .version = g_strdup(message_text(json, "version")),
                       .file = g_strdup(message_text(json, "file")),
                       .problem = g_strdup(json_string_value(json_object_get(json, "problem"))),
                       .repeats = -1,
                       .handles = g_ptr_array_new_with_free_func((GDestroyNotify)handle_free)};
        add_devices(platform, view, (guint)i, json_object_get(json, "devices"));
        g_ptr_array_add(platforms, platform);
    }
    return platforms;
}

static void note_if_silent(const View *view, GPtrArray *silent)
{
    if (json_array_size(json_object_get(view->reply, "platforms")) > 0)
        return;
    const Registration *registration = view->registration;
    const char *problem = view->error   ? view->error->message
                          : view->reply ? json_string_value(json_object_get(view->reply, "problem"))
                                        : registration->problem;
    SilentDriver *driver = g_new(SilentDriver, 1);
    *driver = (SilentDriver){g_strdup(registration->origin),
                             g_strdup(registration->library ? registration->library : ""),
                             problem ? text_one_line(problem) : NULL};
    g_ptr_array_add(silent, driver);
}

static gboolean same_platform(gconstpointer a, gconstpointer b)
{
    const Platform *first = a, *second = b;
    if (!g_str_equal(first->name, second->name) || !g_str_equal(first->version, second->version) ||
        !g_str_equal(first->file, second->file))
        return FALSE;
    if (first->handles->len == 0 || second->handles->len == 0)
        return TRUE;
    const Device *one = ((DeviceHandle *)first->handles->pdata[0])->device;
    const Device *other = ((DeviceHandle *)second->handles->pdata[0])->device;
    return g_str_equal(one->name, other->name) && g_str_equal(one->driver, other->driver);
}

/* A library that is registered under two names, such as libpocl.so.2 and its path, is one driver.
 */
static void add_unless_known(GPtrArray *alone, View *view)
{
    g_autoptr(GPtrArray) found = platforms_in(view);
    for (guint i = found->len; i-- > 0;)
        if (g_ptr_array_find_with_equal_func(alone, found->pdata[i], same_platform, NULL))
            g_ptr_array_remove_index(found, i);
    g_ptr_array_extend_and_steal(alone, g_steal_pointer(&found));
}

/* Takes the platforms out of `alone` in the order of `together`. One that only shows in company,
 * as with a loader that has a folder of its own, is used that way. */
static void number_like_clinfo(GPtrArray *together, GPtrArray *alone, GPtrArray *numbered)
{
    while (together->len > 0) {
        Platform *seen = g_ptr_array_steal_index(together, 0);
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(alone, seen, same_platform, &index)) {
            platform_free(seen);
            seen = g_ptr_array_steal_index(alone, index);
        } else if (g_ptr_array_find_with_equal_func(numbered, seen, same_platform, &index)) {
            seen->repeats = (int)index;
        }
        g_ptr_array_add(numbered, seen);
    }
}

static void label_devices(const GPtrArray *platforms)
{
    for (guint p = 0; p < platforms->len; p++) {
        const GPtrArray *handles = ((Platform *)platforms->pdata[p])->handles;
        for (guint d = 0; d < handles->len; d++)
            ((DeviceHandle *)handles->pdata[d])->label = g_strdup_printf("%u:%u", p, d);
    }
}

Inventory *discover(const WorkerSettings *settings)
{
    g_autoptr(GPtrArray) registry = registry_read();
    g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(View));
    g_array_set_clear_func(views, view_clear);
    for (guint i = 0; i < registry->len; i++)
        add_view(views, settings, registry->pdata[i]);
    /* A lone driver has no order to learn. */
    const bool several = registry->len != 1;
    if (several)
        add_view(views, settings, NULL);
    await_views(views);

    Inventory *inventory = g_new(Inventory, 1);
    *inventory = (Inventory){g_ptr_array_new_with_free_func(platform_free),
                             g_ptr_array_new_with_free_func(silent_driver_free)};
    g_autoptr(GPtrArray) alone = g_ptr_array_new_with_free_func(platform_free);
    for (guint i = 0; i < registry->len; i++) {
        add_unless_known(alone, &g_array_index(views, View, i));
        note_if_silent(&g_array_index(views, View, i), inventory->silent);
    }
    if (several) {
        g_autoptr(GPtrArray) together = platforms_in(&g_array_index(views, View, registry->len));
        number_like_clinfo(together, alone, inventory->platforms);
    }
    for (guint i = 0; i < alone->len; i++)
        ((Platform *)alone->pdata[i])->hidden = several;
    g_ptr_array_extend_and_steal(inventory->platforms, g_steal_pointer(&alone));
    label_devices(inventory->platforms);
    return inventory;
}

void inventory_free(Inventory *inventory)
{
    g_ptr_array_unref(inventory->platforms);
    g_ptr_array_unref(inventory->silent);
    g_free(inventory);
}
