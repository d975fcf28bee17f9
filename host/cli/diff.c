/* `clprobe diff OLD NEW`: what changed between stored runs. */
#include "base/error.h"
#include "base/glob.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "gate/diff_report.h"

/* Drops the cells that no glob names, and adds each glob that named one to `used`. */
static void narrow(const History *history, char *const *globs, GHashTable *used)
{
    for (guint r = 0; r < history->runs->len; r++) {
        GPtrArray *cells = ((Run *)history->runs->pdata[r])->cells;
        for (guint i = cells->len; i-- > 0;) {
            bool wanted = false;
            for (char *const *glob = globs; *glob; glob++) {
                if (glob_names(*glob, ((Cell *)cells->pdata[i])->probe)) {
                    g_hash_table_add(used, *glob);
                    wanted = true;
                }
            }
            if (!wanted)
                g_ptr_array_remove_index(cells, i);
        }
    }
}

static bool narrow_both(const History *before, const History *after, char *const *globs,
                        GError **error)
{
    if (!globs[0])
        return true;
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    narrow(before, globs, used);
    narrow(after, globs, used);
    for (; *globs; globs++)
        if (!g_hash_table_contains(used, *globs))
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
    if (!after || !narrow_both(before, after, options->probes, error))
        return EXIT_USAGE;
    g_autoptr(Diff) diff = diff_histories(before, after);
    if (!publish(diff, options, error))
        return EXIT_USAGE;
    if (diff_fails(diff))
        return EXIT_FINDING;
    /* The file that cannot be read may be the very run that regressed, or its only baseline. */
    if (before->damaged + after->damaged == 0)
        return EXIT_OK;
    fail(error, ERROR_INPUT, "not every run in %s could be read, so the comparison is not whole",
         options->operands[after->damaged > 0]);
    return EXIT_USAGE;
}
