/* `clprobe explain PROBE [PATH...]`: the answer, the loops, the advice and the evidence. */
#include "report/explain.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"

static Index *results_of(const GPtrArray *probes, const char *const *paths, GError **error)
{
    g_autofree const char **names = g_new0(const char *, probes->len + 1);
    g_autofree const char **files = g_new0(const char *, probes->len + 1);
    for (guint i = 0; i < probes->len; i++) {
        names[i] = ((const Probe *)probes->pdata[i])->info->name;
        files[i] = ((const Probe *)probes->pdata[i])->info->file;
    }
    const Probe *first = probes->pdata[0];
    const RunFilter filter = {.probes = names,
                              .mention = probe_is_in_catalogue(first->info) ? files[0] : NULL};
    Index *index = index_read(paths, &filter, error);
    /* A name takes in all below it, and a user's memory.cl is not the family `memory`. */
    if (index)
        index_keep_files(index, files);
    return index;
}

/* The probes as the stored run read them: its -I folders decide what a file's source is. */
static GPtrArray *probes_as_run(GPtrArray *probes, const Index *index, const Options *options)
{
    const Row *row = index->rows->len > 0 ? index->rows->pdata[0] : NULL;
    if (!row || !*row->options)
        return g_ptr_array_ref(probes);
    g_autofree char *set = g_strdup(row->options);
    Options stored = *options;
    stored.option_sets = (char *[]){set, NULL};
    GPtrArray *again = probes_of_one_file(options->operands[0], &stored, NULL);
    return again ? again : g_ptr_array_ref(probes);
}

ExitStatus command_explain(const Options *options, GError **error)
{
    const char *const usual[] = {
        g_file_test(DEFAULT_RESULTS, G_FILE_TEST_IS_DIR) ? DEFAULT_RESULTS : NULL, NULL};
    const char *const *paths = options->operands[1] ? READ_ONLY(options->operands + 1) : usual;
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GPtrArray) named = probes_of_one_file(options->operands[0], options, &unknown);

    /* A user's probe may live on only in stored runs. */
    const RunFilter by_name = {.probes = (const char *const[]){options->operands[0], NULL}};
    g_autoptr(Index) index =
        named ? results_of(named, paths, error) : index_read(paths, &by_name, error);
    if (!index || !output_check(options, error))
        return EXIT_USAGE;

    const Style style = output_style(options);
    g_autoptr(GPtrArray) probes = named ? probes_as_run(named, index, options) : NULL;
    g_autofree char *text =
        probes ? explain_probes(probes, index, &style) : explain_stored(index, &style);
    if (!text)
        g_propagate_error(error, g_steal_pointer(&unknown));
    return text && output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
