#include "device/select.h"

#include <string.h>

#include "base/error.h"
#include "device/advice.h"
#include "device/registry.h"
#include "run/identity.h"

static GPtrArray *distinct_devices(const Inventory *inventory)
{
    GPtrArray *handles = g_ptr_array_new();
    for (guint p = 0; p < inventory->platforms->len; p++) {
        const Platform *platform = inventory->platforms->pdata[p];
        if (platform->repeats < 0)
            g_ptr_array_extend(handles, platform->handles, NULL, NULL);
    }
    return handles;
}

bool require_a_device(const Inventory *inventory, GError **error)
{
    g_autoptr(GPtrArray) handles = distinct_devices(inventory);
    const bool registered = inventory->platforms->len + inventory->silent->len > 0;
    if (handles->len > 0)
        return true;
    g_autofree char *advice = advice_on_missing_devices("/dev");
    return fail(error, ERROR_MISSING,
                "no OpenCL device: %s %s.\nInstall your GPU maker's OpenCL driver, or PoCL to use "
                "the CPU (apt install pocl-opencl-icd).\n%s`clinfo -l` should then list a device. "
                "`clprobe inspect` needs none.",
                registered ? "none is offered by the drivers in" : "no driver is registered in",
                registry_location(), advice);
}

GPtrArray *driver_failures(const Inventory *inventory)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < inventory->silent->len; i++) {
        const SilentDriver *driver = inventory->silent->pdata[i];
        if (driver->problem)
            g_ptr_array_add(lines,
                            g_strdup_printf("the driver %s (from %s) does not load: %s",
                                            driver->library, driver->origin, driver->problem));
    }
    for (guint p = 0; p < inventory->platforms->len; p++) {
        const Platform *platform = inventory->platforms->pdata[p];
        if (platform->problem)
            g_ptr_array_add(lines, g_strdup_printf("the platform %s cannot list its devices: %s",
                                                   platform->name, platform->problem));
    }
    return lines;
}

bool spec_is_numbered(const char *spec, guint64 *platform, guint64 *device)
{
    g_auto(GStrv) parts = g_strsplit(spec, ":", -1);
    return g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[0], 10, 0, G_MAXUINT64, platform, NULL) &&
           g_ascii_string_to_unsigned(parts[1], 10, 0, G_MAXUINT64, device, NULL);
}

/* Adds the device that "P:D" stands for; false when `spec` has another form. */
static bool add_numbered(const Inventory *inventory, const char *spec, GPtrArray *found)
{
    guint64 p = 0, d = 0;
    if (!spec_is_numbered(spec, &p, &d))
        return false;
    const Platform *platform =
        p < inventory->platforms->len ? inventory->platforms->pdata[p] : NULL;
    if (platform && platform->repeats >= 0)
        platform = inventory->platforms->pdata[platform->repeats];
    if (platform && d < platform->handles->len)
        g_ptr_array_add(found, platform->handles->pdata[d]);
    return true;
}

static bool add_matching(const Inventory *inventory, const GPtrArray *all, const char *spec,
                         GPtrArray *chosen, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GString) known = g_string_new(NULL);
    const bool numbered = add_numbered(inventory, spec, found);
    for (guint i = 0; i < all->len; i++) {
        const DeviceHandle *handle = all->pdata[i];
        const Device *device = handle->device;
        if (!numbered && device_answers_to(device, spec))
            g_ptr_array_add(found, all->pdata[i]);
        g_autofree char *title = device_title(device);
        g_string_append_printf(known, "\n  %s  %s (%s)", handle->label, title, device->platform);
    }
    for (guint i = 0; i < found->len; i++)
        if (!g_ptr_array_find(chosen, found->pdata[i], NULL))
            g_ptr_array_add(chosen, found->pdata[i]);
    return found->len > 0 ||
           fail(error, ERROR_INPUT, "no device matches '%s'; there are:%s", spec, known->str);
}

static DeviceHandle *first_gpu_or_device(const GPtrArray *all)
{
    for (guint i = 0; i < all->len; i++)
        if (((DeviceHandle *)all->pdata[i])->device->type == DEVICE_GPU)
            return all->pdata[i];
    return all->pdata[0];
}

GPtrArray *select_devices(const Inventory *inventory, DeviceChoice choice,
                          const char *const *may_lack, GError **error)
{
    if (!require_a_device(inventory, error))
        return NULL;
    g_autoptr(GPtrArray) all = distinct_devices(inventory);
    if (choice.all)
        return g_steal_pointer(&all);
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (const char *const *spec = choice.specs; *spec; spec++) {
        const bool excused = may_lack && g_strv_contains(may_lack, *spec);
        if (!add_matching(inventory, all, *spec, chosen, excused ? NULL : error) && !excused)
            return NULL;
    }
    if (!choice.specs[0])
        g_ptr_array_add(chosen, first_gpu_or_device(all));
    return g_steal_pointer(&chosen);
}
