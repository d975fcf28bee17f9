/* `clprobe explain PROBE [PATH...]`: a probe's kernels, its stored evidence, and the advice. */
#include "report/explain.h"
#include "base/embedded.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"
#include "report/rating.h"
#include "run/fields.h"
#include "runner/plan.h"

/* The probes of the one file that the stored rows come from, with its source. */
static const char *take_stored(const Index *index, GPtrArray *infos)
{
    const char *source = NULL;
    for (guint r = 0; r < index->rows->len; r++) {
        const Row *row = index->rows->pdata[r];
        if (!g_str_equal(row->probe->file, first_row(index->rows)->probe->file))
            return NULL;
        for (int i = 0; i < ROW_LENGTH && !source; i++)
            if (row->results[i])
                source = run_source(row->results[i]->run, row->probe->file);
        g_ptr_array_add(infos, probe_info_copy(row->probe));
    }
    return source;
}

ExitStatus command_explain(const Options *options, GError **error)
{
    const char *const usual[] = {
        g_file_test(DEFAULT_RESULTS, G_FILE_TEST_IS_DIR) ? DEFAULT_RESULTS : NULL, NULL};
    const char *const *paths = options->operands[1] ? READ_ONLY(options->operands + 1) : usual;
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GPtrArray) probes = probes_of_one_file(options->operands[0], options, &unknown);

    /* A user's probe may live on only in stored runs. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; probes && i < probes->len; i++)
        g_strv_builder_add(builder, ((const Probe *)probes->pdata[i])->info->name);
    if (!probes)
        g_strv_builder_add(builder, options->operands[0]);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const Probe *first = probes ? probes->pdata[0] : NULL;
    const bool built_in = first && embedded_text(first->file->path + 1);
    const RunFilter filter = {.probes = READ_ONLY(names),
                              .mention = built_in ? first->file->name : NULL};
    g_autoptr(Index) index = index_read(paths, &filter, error);
    if (!index)
        return EXIT_USAGE;

    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func(probe_info_schema.free);
    for (guint i = 0; probes && i < probes->len; i++)
        g_ptr_array_add(infos, probe_info_copy(((const Probe *)probes->pdata[i])->info));
    const char *source = first
                             ? first->sources->len ? first->sources->pdata[0] : first->file->source
                             : take_stored(index, infos);
    if (!source) {
        g_propagate_error(error, g_steal_pointer(&unknown));
        return EXIT_USAGE;
    }
    const Style style = output_style(options);
    g_autofree char *text = explanation(infos, source, index, &style);
    return output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
