/* `clprobe report [PATH...]`: the stored runs side by side. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "report/data.h"
#include "report/readme.h"

ExitStatus command_report(const Options *options, GError **error)
{
    static const char *const usual[] = {DEFAULT_RESULTS, NULL};
    const char *const *paths = options->operands[0] ? READ_ONLY(options->operands) : usual;
    if (!options->operands[0] && !g_file_test(DEFAULT_RESULTS, G_FILE_TEST_EXISTS)) {
        fail(error, ERROR_INPUT,
             "cannot read " DEFAULT_RESULTS ": there is no such folder here. Run `clprobe` to make "
             "it, or name the folder that has the runs");
        return EXIT_USAGE;
    }
    const RunFilter filter = {.probes = READ_ONLY(options->probes),
                              .without_sources = options->format != FORMAT_HTML};
    g_autoptr(Index) index =
        output_check(options, error) ? index_read(paths, &filter, error) : NULL;
    if (!index)
        return EXIT_USAGE;
    if (index->devices->len == 0) {
        fail(error, ERROR_INPUT, "%s holds no clprobe run%s", paths[0],
             options->probes[0] ? " with such a probe" : " that can be read");
        return EXIT_USAGE;
    }
    const Style style = output_style(options);
    g_autofree char *text = report_comparison(index, &style);
    g_autofree char *xml = options->junit ? data_junit(index, false) : NULL;
    if (!output_write(options->output, text, error) ||
        (xml && !output_write(options->junit, xml, error)))
        return EXIT_USAGE;
    for (const char *const *path = paths; options->write_readmes && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_DIR) && !readmes_write(*path, error))
            return EXIT_USAGE;
    if (index->damaged == 0)
        return EXIT_OK;
    fail(error, ERROR_INPUT, "the report leaves out %d file%s that cannot be read", index->damaged,
         plural((guint)index->damaged));
    return EXIT_USAGE;
}
