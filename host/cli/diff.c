/* `clprobe diff OLD NEW`: what changed between stored runs. */
#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "gate/view.h"

static bool names_a_row(const Diff *diff, const char *glob)
{
    for (guint d = 0; d < diff->devices->len; d++) {
        const GArray *rows = ((const DeviceDiff *)diff->devices->pdata[d])->rows;
        for (guint i = 0; i < rows->len; i++)
            if (glob_names(glob, diff_row_side(&g_array_index(rows, DiffRow, i))->cell->probe))
                return true;
    }
    return false;
}

static bool check_globs(const Diff *diff, char *const *globs, GError **error)
{
    for (; *globs; globs++)
        if (!names_a_row(diff, *globs))
            return fail(error, ERROR_INPUT, "no probe in these runs matches '%s'", *globs);
    return true;
}

static bool publish(const Diff *diff, const Options *options, GError **error)
{
    const Style style = output_style(options);
    g_autofree char *text = diff_report(diff, &style);
    g_autofree char *xml = options->junit ? diff_junit(diff) : NULL;
    return output_write(options->output, text, error) &&
           (!xml || output_write(options->junit, xml, error));
}

ExitStatus command_diff(const Options *options, GError **error)
{
    if (!output_check(options, error))
        return EXIT_USAGE;
    g_autoptr(History) before = history_read_baseline(options->operands[0], error);
    g_autoptr(History) after = before ? history_read(options->operands[1], error) : NULL;
    if (!after)
        return EXIT_USAGE;
    g_autoptr(Diff) diff =
        diff_histories(before, after, READ_ONLY(options->probes), options->threshold);
    if (!check_globs(diff, options->probes, error))
        return EXIT_USAGE;
    /* The file that cannot be read may be the very run that regressed, or its only baseline. */
    if (before->damaged + after->damaged > 0 && !diff_fails(diff)) {
        fail(error, ERROR_INPUT,
             "not every run in %s could be read, so the comparison is not whole",
             options->operands[after->damaged > 0]);
        return EXIT_USAGE;
    }
    if (!publish(diff, options, error))
        return EXIT_USAGE;
    return diff_fails(diff) ? EXIT_FINDING : EXIT_OK;
}
