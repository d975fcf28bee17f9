/* `clprobe capture -o DIR -- COMMAND...`: runs an application, and keeps its launches as probes. */
#include "base/error.h"
#include "base/text.h"
#include "capture/choice.h"
#include "capture/probes.h"
#include "cli/commands.h"
#include "os/application.h"

static void say_why_nothing(const Ledger *ledger, guint64 launches)
{
    if (launches > 0)
        say("nothing was captured: --kernel and --launch match none of the application's "
            "%" G_GUINT64_FORMAT " launches",
            launches);
    else if (ledger->attached)
        say("nothing was captured: the application launched no kernel");
    else
        say("nothing was captured: the application made no call to an OpenCL loader, or that found "
            "no driver");
}

/* Standard output is the application's, so all of this goes to standard error. */
static void summarise(const Recording *recording, const GPtrArray *entries, guint64 launches,
                      guint64 size)
{
    guint captured = 0;
    for (guint i = 0; i < entries->len; i++) {
        const CaptureEntry *entry = entries->pdata[i];
        captured += !entry->missing;
        if (entry->missing)
            say("%s was not captured: %s", entry->name, entry->missing);
        else if (!entry->launch->stored[AFTER])
            say("%s did not finish; its probe has the inputs, but no result to expect",
                entry->name);
        else if (entry->launch->contested)
            say("%s could run beside other commands; its probe has the inputs, but no result to "
                "expect",
                entry->name);
        if (entry->lost_header && !entry->missing)
            say("%s may lack a header: the file of `#include %s` was not found", entry->name,
                entry->lost_header);
    }
    if (recording->ledger->launch_count > LEDGER_LAUNCHES)
        say("only the first %d of the chosen launches were kept", LEDGER_LAUNCHES);
    const guint64 unrecorded = recording->ledger->unrecorded;
    if (unrecorded)
        say("%" G_GUINT64_FORMAT
            " launches were not captured: there are too many different kernels",
            unrecorded);
    if (shared_memory_others(recording->ledger_id) > 0)
        say("a process of the application is still running; its later launches are not captured");
    if (entries->len == 0) {
        say_why_nothing(recording->ledger, launches);
        return;
    }
    g_autofree char *data = g_format_size(size);
    say("captured %u of %" G_GUINT64_FORMAT " launch%s into %s, with %s of data", captured,
        launches, launches == 1 ? "" : "es", recording->folder, data);
    say("the folder holds the application's source and data, so it is private: only you can read "
        "it");
}

static void prepare(void *writer)
{
    probes_prepare(writer);
}

static bool capture(const Options *options, Ending *ending, GError **error)
{
    g_autofree LedgerSettings *settings = g_new0(LedgerSettings, 1);
    settings->refuse_binaries = options->refuse_binaries;
    if (!options->output)
        return fail(error, ERROR_INPUT, "usage: clprobe capture -o DIR -- COMMAND...");
    if (!choice_read(options->kernels, options->launches, options->max_size, settings, error))
        return false;
    g_autoptr(Recording) recording = recording_new(options->output, settings, error);
    if (!recording)
        return false;
    g_auto(GStrv) environment = recording_environment(recording);
    g_autoptr(ProbeWriter) writer = probe_writer_new(recording);
    g_autoptr(GError) problem = NULL;
    if (!application_run(options->operands, environment, prepare, writer, ending, &problem)) {
        say("%s", problem->message);
        return true;
    }
    recording->ledger->closed = true;
    guint64 launches = 0;
    g_autoptr(GPtrArray) entries = entries_read(recording->ledger, &launches);
    summarise(recording, entries, launches, probes_write(writer, entries));
    return true;
}

ExitStatus command_capture(const Options *options, GError **error)
{
    Ending ending = {};
    if (!capture(options, &ending, error))
        return EXIT_USAGE;
    application_end_like(ending);
}
