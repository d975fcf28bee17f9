/* `clprobe devices`: every platform and device, and every registered driver that gave none. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "device/select.h"
#include "format/page.h"
#include "os/interrupt.h"
#include "os/temporary.h"
#include "run/identity.h"

enum { INDENT = 7 };

static const char NO_PLATFORM[] = "the driver loads, but offers no platform on this machine";

/* What there is to know about a platform beyond its devices; may be "". */
static char *platform_remark(const Platform *platform)
{
    if (platform->problem)
        return g_strconcat("cannot list its devices: ", platform->problem, NULL);
    if (platform->repeats >= 0)
        return g_strdup_printf("a second entry for platform %d; its devices are probed once",
                               platform->repeats);
    if (platform->handles->len == 0)
        return g_strdup("no device");
    return g_strdup(platform->hidden ? "clinfo misses this platform: it works only when its "
                                       "driver is loaded alone, as clprobe loads it"
                                     : "");
}

static char *driver_remark(const SilentDriver *driver)
{
    return driver->problem ? g_strconcat("does not load: ", driver->problem, NULL)
                           : g_strdup(NO_PLATFORM);
}

/* Names are never wrapped, so that they can be searched for and copied. */
static void append_name(GString *out, const char *lead, const char *name, bool colour)
{
    g_autofree char *line = text_one_line(name);
    g_string_append(out, lead);
    terminal_paint(out, line, TONE_STRONG, colour);
    g_string_append_c(out, '\n');
}

static void append_device(GString *out, const DeviceHandle *handle, bool colour)
{
    const Device *device = handle->device;
    g_autofree char *lead = g_strdup_printf("  %-4s ", handle->label);
    g_autofree char *name = *device->board ? device_title(device) : g_strdup(device->name);
    append_name(out, lead, name, colour);
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "%s, %s driver %s", device_type_names[device->type], device->vendor,
                    device->driver);
    if (device->compute_units > 0)
        g_string_append_printf(facts, ", %" G_GINT64_FORMAT " compute unit%s",
                               device->compute_units, plural((guint)device->compute_units));
    if (device->memory_bytes > 0)
        g_string_append_printf(facts, ", %.1f GiB", (double)device->memory_bytes / (1 << 30));
    terminal_paragraph(out, facts->str, INDENT, TONE_PLAIN, colour);
}

static char *as_text(const Inventory *inventory, bool colour)
{
    GString *out = g_string_new(NULL);
    for (guint p = 0; p < inventory->platforms->len; p++) {
        const Platform *platform = inventory->platforms->pdata[p];
        g_autofree char *lead = g_strdup_printf("%sPlatform %u: ", p ? "\n" : "", p);
        g_autofree char *remark = platform_remark(platform);
        append_name(out, lead, platform->name, colour);
        terminal_paragraph(out, platform->version, 2, TONE_FAINT, colour);
        if (*remark)
            terminal_paragraph(out, remark, 2, platform->problem ? TONE_BAD : TONE_MIXED, colour);
        for (guint d = 0; d < platform->handles->len; d++)
            append_device(out, platform->handles->pdata[d], colour);
    }
    for (guint i = 0; i < inventory->silent->len; i++) {
        const SilentDriver *driver = inventory->silent->pdata[i];
        g_autofree char *remark = driver_remark(driver);
        g_autofree char *line = text_one_line(remark);
        append_name(out, out->len ? "\nDriver: " : "Driver: ",
                    *driver->library ? driver->library : "(none named)", colour);
        append_name(out, "  registered in ", driver->origin, false);
        g_string_append(out, "  ");
        terminal_paint(out, line, driver->problem ? TONE_BAD : TONE_MIXED, colour);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

/* `handle` is NULL in the row of a platform or a driver that has no device. */
static void add_row(Grid *grid, const char *platform, const DeviceHandle *handle,
                    const char *status, const char *note)
{
    const Device none = {.compute_units = UNKNOWN, .clock_mhz = UNKNOWN, .memory_bytes = UNKNOWN};
    const Device *device = handle ? handle->device : &none;
    const char *const texts[] = {handle ? handle->label : NULL,
                                 platform,
                                 device->vendor,
                                 device->name,
                                 device->driver,
                                 handle ? device_type_names[device->type] : NULL,
                                 status,
                                 note};
    grid_add_texts(grid, texts, G_N_ELEMENTS(texts));
    grid_add_count(grid, device->compute_units);
    grid_add_count(grid, device->clock_mhz);
    grid_add_count(grid, device->memory_bytes);
}

static char *as_grid(const Inventory *inventory, Format format)
{
    g_autoptr(Grid) grid = grid_new();
    grid_add_columns(grid, "id platform vendor device driver type status note", COLUMN_TEXT);
    grid_add_columns(grid, "compute_units clock_mhz memory_bytes", COLUMN_NUMBER);
    for (guint p = 0; p < inventory->platforms->len; p++) {
        const Platform *platform = inventory->platforms->pdata[p];
        g_autofree char *remark = platform_remark(platform);
        if (platform->handles->len == 0)
            add_row(grid, platform->name, NULL, platform->problem ? "failed" : "empty", remark);
        for (guint d = 0; d < platform->handles->len; d++)
            add_row(grid, platform->name, platform->handles->pdata[d], "ok", remark);
    }
    for (guint i = 0; i < inventory->silent->len; i++) {
        const SilentDriver *driver = inventory->silent->pdata[i];
        g_autofree char *remark = driver_remark(driver);
        g_autofree char *note =
            g_strdup_printf("%s (from %s): %s", driver->library, driver->origin, remark);
        add_row(grid, NULL, NULL, driver->problem ? "failed" : "empty", note);
    }
    return page_of_grid(grid, format, false, "OpenCL devices");
}

ExitStatus command_devices(const Options *options, GError **error)
{
    interrupt_catch();
    g_autoptr(Scratch) scratch = output_check(options, error) ? scratch_new(error) : NULL;
    if (!scratch)
        return EXIT_USAGE;
    const WorkerSettings settings = {scratch->path, options->timeout, options->verbose};
    g_autoptr(Inventory) inventory = discover(&settings);
    if (interrupted())
        return EXIT_FINDING;

    g_autofree char *text = options->format == FORMAT_TABLE
                                ? as_text(inventory, output_has_colour(options))
                                : as_grid(inventory, options->format);
    if (!output_write(options->output, text, error))
        return EXIT_USAGE;
    if (!require_a_device(inventory, error))
        return EXIT_MISSING;
    g_autoptr(GPtrArray) failures = driver_failures(inventory);
    return failures->len > 0 ? EXIT_FINDING : EXIT_OK;
}
