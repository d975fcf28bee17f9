/* `clprobe explain PROBE [PATH...]`: the answer, the loops, the advice and the evidence. */
#include "report/explain.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"

/* A built-in may be named alone, as in `explain cbrt`. */
static GPtrArray *probes_named(const char *name, const Options *options, GError **error)
{
    GPtrArray *probes = probes_of_one_file(name, options, error);
    const char *const places[] = {"builtin/*/", "builtin/"};
    for (size_t i = 0; !probes && i < G_N_ELEMENTS(places) && !strpbrk(name, "./*?"); i++) {
        g_autofree char *glob = g_strconcat(places[i], name, NULL);
        probes = probes_of_one_file(glob, options, NULL);
    }
    return probes;
}

ExitStatus command_explain(const Options *options, GError **error)
{
    const char *const usual[] = {
        g_file_test(DEFAULT_RESULTS, G_FILE_TEST_IS_DIR) ? DEFAULT_RESULTS : NULL, NULL};
    const char *const *paths = options->operands[1] ? READ_ONLY(options->operands + 1) : usual;
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GPtrArray) probes = probes_named(options->operands[0], options, &unknown);

    /* A user's probe may live on only in stored runs. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; probes && i < probes->len; i++)
        g_strv_builder_add(builder, ((const Probe *)probes->pdata[i])->info->name);
    if (!probes)
        g_strv_builder_add(builder, options->operands[0]);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const Probe *first = probes ? probes->pdata[0] : NULL;
    const RunFilter filter = {
        .probes = READ_ONLY(names),
        .mention = first && probe_is_in_catalogue(first->info) ? first->file->name : NULL};
    g_autoptr(Index) index = index_read(paths, &filter, error);
    if (!index || !output_check(options, error))
        return EXIT_USAGE;

    const Style style = output_style(options);
    g_autofree char *text =
        first ? explain_probes(probes, index, &style) : explain_stored(index, &style);
    if (!text)
        g_propagate_error(error, g_steal_pointer(&unknown));
    return text && output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
