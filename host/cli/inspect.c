/* `clprobe inspect`: verdicts from the code that vendors' compilers generate. */
#include "base/error.h"
#include "base/text.h"
#include "cli/invocation.h"
#include "code/code.h"
#include "os/interrupt.h"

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

ExitStatus command_inspect(const Options *options, GError **error)
{
    g_autoptr(Invocation) invocation = invocation_new(options, error);
    if (!invocation)
        return EXIT_USAGE;
    const bool asked = options->targets[0] != NULL;
    g_autoptr(GPtrArray) handles = g_ptr_array_new_with_free_func((GDestroyNotify)handle_free);
    for (const char *const *target = asked ? READ_ONLY(options->targets) : code_default_targets;
         *target && !interrupted(); target++)
        if (!add_target(invocation, *target, asked, handles, error))
            return EXIT_USAGE;
    if (handles->len == 0) {
        fail(error, ERROR_MISSING, "no usable compiler was found");
        return EXIT_MISSING;
    }
    return invocation_run(invocation, handles, NULL, (Wanted){.code = true}, error);
}
