/* `clprobe [FILE.cl...]`: times probes on devices. */
#include "base/error.h"
#include "base/text.h"
#include "cli/campaign.h"
#include "cli/select.h"
#include "worker/interrupt.h"

ExitStatus command_run(const Options *options, GError **error)
{
    g_autoptr(Campaign) campaign = campaign_new(options, error);
    if (!campaign)
        return EXIT_USAGE;
    g_autoptr(Inventory) inventory = discover(&campaign->pool.worker);
    if (interrupted())
        return EXIT_FINDING;

    g_autoptr(GPtrArray) failures = driver_failures(inventory);
    for (guint i = 0; i < failures->len; i++)
        say("%s", (const char *)failures->pdata[i]);
    /* A broken driver is no concern of a user who named other devices. */
    campaign->driver_failed = failures->len > 0 && !options->devices[0];

    g_auto(GStrv) known = campaign->gate ? gate_known_names(campaign->gate) : NULL;
    g_autoptr(GPtrArray) subjects = select_devices(inventory, options, READ_ONLY(known), error);
    /* To the gate, a device that is not found is one that the update has lost. */
    if (!subjects && (*error)->code == ERROR_MISSING && campaign->gate &&
        gate_expects_a_device(campaign->gate)) {
        say("%s", (*error)->message);
        g_clear_error(error);
        subjects = g_ptr_array_new();
    }
    if (!subjects)
        return EXIT_USAGE;
    const Wanted wanted = {options->single, options->parallel, options->timing, options->code};
    return campaign_run(campaign, subjects, inventory, wanted, error);
}
