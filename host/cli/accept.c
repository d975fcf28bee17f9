/* `clprobe accept [PATH...]`: makes the runs that failed the gate the baseline. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "gate/diff_history.h"
#include "report/readme.h"
#include "results/store.h"
#include "run/file.h"
#include "run/identity.h"

/* Reads the file again, since a history keeps only a part of each run. */
static bool accept_run(const char *path, GError **error)
{
    g_autoptr(Run) run = run_read(path, error);
    if (!run)
        return false;
    run->gate = GATE_ACCEPTED;
    g_autofree char *words = g_strdup_printf("accepted %s%s, driver %s: %s",
                                             run_marks_absence(run) ? "the loss of " : "",
                                             run->device.name, run->device.driver, path);
    g_autofree char *printable = text_one_line(words);
    g_autofree char *line = g_strconcat(printable, "\n", NULL);
    return store_save(NULL, run, error) && output_write(NULL, line, error);
}

static bool accept_history(const History *history, guint *accepted, GError **error)
{
    g_autoptr(GPtrArray) tracks = tracks_of(history->runs);
    for (guint t = 0; t < tracks->len; t++) {
        g_autoptr(GPtrArray) open = track_open_failures(tracks->pdata[t]);
        for (guint i = open->len; i-- > 0; (*accepted)++)
            if (!accept_run(((const Run *)open->pdata[i])->path, error))
                return false;
    }
    return true;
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
    guint accepted = 0;
    for (guint i = 0; paths[i]; i++)
        if (!accept_history(histories->pdata[i], &accepted, error) ||
            !readmes_refresh(paths[i], error))
            return EXIT_USAGE;
    if (accepted == 0)
        say("nothing to accept: no device's last run with --baseline failed");
    return EXIT_OK;
}
