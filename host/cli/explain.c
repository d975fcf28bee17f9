/* `clprobe explain PROBE [PATH...]`: a probe's kernels, its stored evidence, and the advice. */
#include "base/error.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/probe_choice.h"
#include "report/explanation.h"
#include "run/fields.h"
#include "runner/plan.h"

static Question *question_of(const Probe *probe, Survey *survey)
{
    ProbeInfo *info = plan_describe(probe);
    Question *question = question_new(info, probe->file->source, survey->texts);
    schema_free(&probe_info_schema, info);
    return question;
}

ExitStatus command_explain(const Options *options, GError **error)
{
    const char *const usual[] = {
        g_file_test(DEFAULT_RESULTS, G_FILE_TEST_IS_DIR) ? DEFAULT_RESULTS : NULL, NULL};
    const char *const *paths = options->operands[1] ? READ_ONLY(options->operands + 1) : usual;
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GPtrArray) probes = probes_of_one_file(options->operands[0], &unknown);

    /* A user's probe may live on only in stored runs. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; probes && i < probes->len; i++)
        g_strv_builder_add(builder, ((const Probe *)probes->pdata[i])->name);
    if (!probes)
        g_strv_builder_add(builder, options->operands[0]);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autoptr(Survey) survey = survey_read(paths, (SurveyScope){READ_ONLY(names), true}, error);
    if (!survey)
        return EXIT_USAGE;

    g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; probes && i < probes->len; i++)
        g_ptr_array_add(questions, question_of(probes->pdata[i], survey));
    for (guint i = 0; !probes && i < survey->rows->len; i++) {
        const Question *stored = ((const Row *)survey->rows->pdata[i])->question;
        if (i > 0 && stored->source != ((const Question *)questions->pdata[0])->source) {
            g_ptr_array_set_size(questions, 0);
            break;
        }
        g_ptr_array_add(questions, g_memdup2(stored, sizeof *stored));
    }
    if (questions->len == 0) {
        g_propagate_error(error, g_steal_pointer(&unknown));
        return EXIT_USAGE;
    }
    const Style style = output_style(options);
    g_autofree char *text = explanation(questions, survey, &style);
    return output_write(options->output, text, error) ? EXIT_OK : EXIT_USAGE;
}
