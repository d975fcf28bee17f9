/* `clprobe inspect`: verdicts from the code that vendors' compilers generate. */
#include "base/error.h"
#include "base/text.h"
#include "cli/campaign.h"
#include "code/code.h"
#include "worker/interrupt.h"

static gboolean same_target(gconstpointer a, gconstpointer b)
{
    const Device *first = ((const Subject *)a)->device, *second = ((const Subject *)b)->device;
    return g_str_equal(first->vendor, second->vendor) && g_str_equal(first->name, second->name);
}

/* A compiler that is missing is an error only when the user asked for it. */
static bool add_target(Campaign *campaign, const char *target, bool asked, GPtrArray *subjects,
                       GError **error)
{
    g_autoptr(GError) problem = NULL;
    Subject *subject = subject_for_target(&campaign->pool.worker, target, &problem);
    if (subject) {
        if (g_ptr_array_find_with_equal_func(subjects, subject, same_target, NULL))
            subject_free(subject);
        else
            g_ptr_array_add(subjects, subject);
        return true;
    }
    const bool broken = problem->code != ERROR_MISSING && problem->code != ERROR_INPUT;
    if (asked && !broken)
        return fail(error, (ErrorCode)problem->code, "%s: %s", target, problem->message);
    say("%s: %s", target, problem->message);
    campaign->driver_failed |= broken;
    return true;
}

ExitStatus command_inspect(const Options *options, GError **error)
{
    g_autoptr(Campaign) campaign = campaign_new(options, error);
    if (!campaign)
        return EXIT_USAGE;
    const bool asked = options->targets[0] != NULL;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    for (const char *const *target = asked ? READ_ONLY(options->targets) : code_default_targets;
         *target && !interrupted(); target++)
        if (!add_target(campaign, *target, asked, subjects, error))
            return EXIT_USAGE;
    if (subjects->len == 0) {
        fail(error, ERROR_MISSING, "no usable compiler was found");
        return EXIT_MISSING;
    }
    return campaign_run(campaign, subjects, NULL, (Wanted){.code = true}, error);
}
