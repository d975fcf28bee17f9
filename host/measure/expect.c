#include "measure/expect.h"

#include "base/error.h"
#include "launch/inputs.h"
#include "measure/replay.h"

bool launch_has_expectations(const Launch *launch)
{
    for (guint i = 0; i < launch->args->len; i++)
        if (launch_arg(launch, i)->expected)
            return true;
    return false;
}

static bool check_buffer(Snapshot *snapshot, guint position, GError **error)
{
    const Binding *binding = snapshot->binding;
    const Arg *arg = binding->args[position].arg;
    g_autoptr(Block) expected = inputs_expected(arg, &binding->range, error);
    if (!expected)
        return false;
    g_autofree Values *others = g_new0(Values, binding->count);
    others[position] = (Values){arg, expected, 0, expected->size};
    Difference found;
    if (!snapshot_compare(snapshot, others, (Allowance){.tolerance = binding->launch->tolerance},
                          &found, error))
        return false;
    if (found.count == 0)
        return true;

    g_autofree char *own =
        g_strconcat(binding->launch->variants[snapshot->variant].kernel, " gives", NULL);
    g_autofree char *text =
        difference_text(&found, (const char *const[]){own, "the expected value is"});
    return fail(error, ERROR_MISMATCH, "%s", text);
}

bool expect_check(Snapshot *snapshot, GError **error)
{
    if (snapshot->binding->launch->captured)
        return replay_check(snapshot, error);
    for (guint i = 0; i < snapshot->binding->count; i++)
        if (snapshot->binding->args[i].arg->expected && !check_buffer(snapshot, i, error))
            return false;
    return true;
}
