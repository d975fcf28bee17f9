/* `clprobe accept [PATH...]`: makes the newest runs the baseline. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "gate/baseline.h"
#include "report/readme.h"

static bool accept_run(const char *path, const Run *run, GError **error)
{
    g_autofree char *words = g_strdup_printf("accepted %s%s, driver %s: %s",
                                             history_marks_absence(run) ? "the loss of " : "",
                                             run->device.name, run->device.driver, run->path);
    g_autofree char *printable = text_one_line(words);
    g_autofree char *line = g_strconcat(printable, "\n", NULL);
    return history_accept(path, run, error) && output_write(NULL, line, error);
}

static bool accept_under(const char *path, History *history, GError **error)
{
    g_autoptr(GPtrArray) runs = runs_to_accept(history);
    /* The file that cannot be read may be the run that was meant. */
    if (history->damaged > 0)
        return fail(error, ERROR_INPUT,
                    "not every run in %s can be read; restore or remove what is named above", path);
    if (runs->len == 0)
        say("nothing to accept: the newest runs in %s are the baseline already", path);
    for (guint i = 0; i < runs->len; i++)
        if (!accept_run(path, runs->pdata[i], error))
            return false;
    return readmes_refresh(path, error);
}

ExitStatus command_accept(const Options *options, GError **error)
{
    static const char *const usual[] = {DEFAULT_RESULTS, NULL};
    g_autoptr(GPtrArray) histories = g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
    const char *const *paths = options->operands[0] ? READ_ONLY(options->operands) : usual;
    for (const char *const *path = paths; *path; path++) {
        History *history = history_read(*path, error);
        if (!history)
            return EXIT_USAGE;
        g_ptr_array_add(histories, history);
    }
    for (guint i = 0; paths[i]; i++)
        if (!accept_under(paths[i], histories->pdata[i], error))
            return EXIT_USAGE;
    return EXIT_OK;
}
