/* `clprobe inspect`: what the vendors' compilers make of probes and of any other kernels. */
#include "base/error.h"
#include "base/text.h"
#include "cli/invocation.h"
#include "code/code.h"
#include "device/registry.h"
#include "device/select.h"
#include "hoist/left.h"
#include "os/interrupt.h"
#include "probe/catalogue.h"
#include "report/kernels.h"

static gboolean same_target(gconstpointer a, gconstpointer b)
{
    const Device *first = ((const DeviceHandle *)a)->device,
                 *second = ((const DeviceHandle *)b)->device;
    return g_str_equal(first->vendor, second->vendor) && g_str_equal(first->name, second->name);
}

/* A compiler that is missing is an error only when the user asked for it. */
static bool add_target(Invocation *invocation, const char *target, bool asked, GPtrArray *handles,
                       GError **error)
{
    g_autoptr(GError) problem = NULL;
    DeviceHandle *handle = handle_for_target(&invocation->pool.worker, target, &problem);
    if (handle) {
        if (g_ptr_array_find_with_equal_func(handles, handle, same_target, NULL))
            handle_free(handle);
        else
            g_ptr_array_add(handles, handle);
        return true;
    }
    const bool broken = problem->code != ERROR_MISSING && problem->code != ERROR_INPUT;
    if (asked && !broken)
        return fail(error, (ErrorCode)problem->code, "%s: %s", target, problem->message);
    say("%s: %s", target, problem->message);
    invocation->driver_failed |= broken;
    return true;
}

bool invocation_add_targets(Invocation *invocation, const char *const *targets, bool asked,
                            GPtrArray *handles, GError **error)
{
    for (; *targets && !interrupted(); targets++)
        if (!add_target(invocation, *targets, asked, handles, error))
            return false;
    return true;
}

static bool add_devices(const Inventory *inventory, const Options *options, bool asked,
                        GPtrArray *handles, GError **error)
{
    const DeviceChoice nvidia = {(const char *const[]){"nvidia", NULL}, options->all_platforms};
    g_autoptr(GPtrArray) devices = select_devices(
        inventory, asked ? options_devices(options) : nvidia, NULL, asked ? error : NULL);
    for (guint i = 0; devices && i < (asked ? devices->len : 1); i++)
        g_ptr_array_add(handles, devices->pdata[i]);
    return devices || !asked;
}

static char *view_kernels(const Invocation *invocation, const GPtrArray *runs, const Style *style)
{
    if (style->format != FORMAT_TABLE && style->format != FORMAT_MD)
        return report_kernels(runs, NULL, style);
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(targets, target_title(runs->pdata[i]));
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) remarks = left_in_loops(
        invocation->probes, READ_ONLY(invocation->options->option_sets), runs, targets, &problem);
    if (problem)
        say("not all invariant work is marked: %s", problem->message);
    return report_kernels(runs, remarks, style);
}

ExitStatus command_inspect(const Options *options, GError **error)
{
    /* --probe may name a file's kernels, which are not known yet. */
    const bool has_files = options->operands[0] != NULL;
    Options unfiltered = *options;
    unfiltered.probes =
        has_files ? options->probes + g_strv_length(options->probes) : options->probes;
    g_autoptr(Invocation) invocation = invocation_new(&unfiltered, error);
    if (!invocation)
        return EXIT_USAGE;
    invocation->options = options;

    const bool names_devices = options->devices[0] || options->all_platforms;
    const bool asked = options->targets[0] || names_devices;
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func((GDestroyNotify)handle_free);
    if (!invocation_add_targets(invocation,
                                asked ? READ_ONLY(options->targets) : code_default_targets, asked,
                                targets, error))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) handles = g_ptr_array_new();
    g_ptr_array_extend(handles, targets, NULL, NULL);
    /* NVIDIA has no offline compiler. Loading every driver takes time, so its entry is looked for.
     */
    const bool needs_drivers = names_devices || (!asked && has_files && registry_has("nvidia"));
    g_autoptr(Inventory) inventory = needs_drivers ? discover(&invocation->pool.worker) : NULL;
    if (inventory && !add_devices(inventory, options, asked, handles, error))
        return EXIT_USAGE;
    if (handles->len == 0) {
        fail(error, ERROR_MISSING, "no usable compiler was found");
        return EXIT_MISSING;
    }

    if (has_files) {
        invocation->view = view_kernels;
        invocation->census = census_take(invocation->probes, READ_ONLY(options->option_sets),
                                         handles, &invocation->pool);
        if (!interrupted() &&
            !catalogue_select(invocation->probes, READ_ONLY(options->probes), error))
            return EXIT_USAGE;
    }
    return invocation_run(invocation, handles, targets->len ? NULL : inventory,
                          (Wanted){.code = true}, error);
}
