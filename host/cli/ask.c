/* `clprobe ask EXPRESSION...`: is this expression hoisted? */
#include "ask/ask.h"
#include "cli/invocation.h"
#include "device/select.h"
#include "os/interrupt.h"

static char *view_answers(const Invocation *, const GPtrArray *runs, const Style *style)
{
    g_autoptr(Index) index = index_of_runs(runs);
    return report_expressions(index, style);
}

ExitStatus command_ask(const Options *options, GError **error)
{
    GPtrArray *probes = ask_probes(READ_ONLY(options->operands), READ_ONLY(options->types), error);
    g_autoptr(Invocation) invocation = probes ? invocation_of_probes(options, probes, error) : NULL;
    if (!invocation)
        return EXIT_USAGE;
    invocation->finish_run = ask_choose_cells;
    invocation->view = view_answers;

    /* With a target, devices are asked only when they are named too. */
    const bool on_devices = !options->targets[0] || options->devices[0] || options->all_platforms;
    g_autoptr(Inventory) inventory = on_devices ? invocation_discover(invocation) : NULL;
    if (interrupted())
        return EXIT_FINDING;
    g_autoptr(GPtrArray) handles =
        on_devices ? select_devices(inventory, options_devices(options), NULL, error)
                   : g_ptr_array_new();
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func((GDestroyNotify)handle_free);
    if (!handles ||
        !invocation_add_targets(invocation, READ_ONLY(options->targets), true, targets, error))
        return EXIT_USAGE;
    g_ptr_array_extend(handles, targets, NULL, NULL);
    const Wanted wanted = {options->single, options->parallel, options->timing, options->code};
    return invocation_run(invocation, handles, inventory, wanted, error);
}
