/* `clprobe [FILE.cl...]`: times probes on devices. */
#include "base/error.h"
#include "base/text.h"
#include "cli/invocation.h"
#include "cli/probe_choice.h"
#include "device/select.h"
#include "os/interrupt.h"

Inventory *invocation_discover(Invocation *invocation)
{
    Inventory *inventory = discover(&invocation->pool.worker);
    if (interrupted())
        return inventory;
    g_autoptr(GPtrArray) failures = driver_failures(inventory);
    for (guint i = 0; i < failures->len; i++)
        say("%s", (const char *)failures->pdata[i]);
    /* A broken driver is no concern of a user who named other devices. */
    invocation->driver_failed = failures->len > 0 && !invocation->options->devices[0];
    return inventory;
}

ExitStatus command_run(const Options *options, GError **error)
{
    g_autoptr(Invocation) invocation = invocation_new(options, error);
    if (!invocation || !probes_check_launchable(invocation->probes, options, error))
        return EXIT_USAGE;
    g_autoptr(Inventory) inventory = invocation_discover(invocation);
    if (interrupted())
        return EXIT_FINDING;

    g_auto(GStrv) known = invocation->gate ? gate_known_names(invocation->gate) : NULL;
    g_autoptr(GPtrArray) handles =
        select_devices(inventory, options_devices(options), READ_ONLY(known), error);
    /* To the gate, a device that is not found is one that the update has lost. */
    if (!handles && (*error)->code == ERROR_MISSING && invocation->gate &&
        gate_expects_a_device(invocation->gate)) {
        say("%s", (*error)->message);
        g_clear_error(error);
        handles = g_ptr_array_new();
    }
    if (!handles)
        return EXIT_USAGE;
    const Wanted wanted = {options->single, options->parallel, options->timing, options->code};
    return invocation_run(invocation, handles, inventory, wanted, error);
}
