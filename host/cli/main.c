#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/source_requests.h"
#include "os/application.h"
#include "os/interrupt.h"
#include "worker/child.h"
#include "worker/message.h"

enum {
    PRINTS = TAKES_FORMAT | TAKES_OUTPUT,
    MAKES_RUNS = PRINTS | TAKES_PROBE | TAKES_CELLS | TAKES_WORKERS | TAKES_STORE | TAKES_ROWS |
                 TAKES_JUNIT | TAKES_THRESHOLD,
    ANY_NUMBER = G_MAXINT,
};

typedef struct {
    const char *name, *operands, *summary;
    Command *run;
    unsigned sets;
    guint fewest, most; /* operands */
} CommandRow;

static const char FILES[] = "[FILE.cl...]";

static const CommandRow commands[] = {
    {"", FILES, "Time the catalogue, or your probe files", command_run,
     MAKES_RUNS | TAKES_DEVICE | TAKES_TIMING, 0, ANY_NUMBER},
    {"devices", "", "List platforms and devices", command_devices, PRINTS | TAKES_WORKERS, 0, 0},
    {"probes", FILES, "List the catalogue", command_probes, PRINTS | TAKES_PROBE, 0, ANY_NUMBER},
    {"init", "FILE.cl [KERNEL]", "Print a probe for a kernel of an unchanged file", command_init,
     TAKES_OUTPUT | TAKES_BUILD, 1, 2},
    {"explain", "PROBE [PATH...]", "Show a probe's kernels, evidence and advice", command_explain,
     TAKES_OUTPUT | TAKES_ROWS, 1, ANY_NUMBER},
    {"inspect", FILES, "Show what GPU compilers make of kernels", command_inspect,
     MAKES_RUNS | TAKES_TARGET | TAKES_DEVICE, 0, ANY_NUMBER},
    {"ask", "EXPRESSION...", "Tell if an expression is hoisted", command_ask,
     PRINTS | TAKES_BUILD | TAKES_TYPE | TAKES_DEVICE | TAKES_TARGET | TAKES_CELLS | TAKES_WORKERS,
     1, ANY_NUMBER},
    {"hoist", "FILE.cl|DIR...", "Find work left in loops, and write a patch", command_hoist,
     PRINTS | TAKES_PATCH | TAKES_PROBE | TAKES_DEVICE | TAKES_TARGET | TAKES_CELLS | TAKES_WORKERS,
     1, ANY_NUMBER},
    {"capture", "-o DIR -- COMMAND", "Keep an application's launches as probes", command_capture,
     TAKES_CAPTURE, 1, ANY_NUMBER},
    {"report", "[PATH...]", "Compare the vendors in stored runs", command_report,
     PRINTS | TAKES_PROBE | TAKES_ROWS | TAKES_JUNIT | TAKES_READMES, 0, ANY_NUMBER},
    {"diff", "OLD NEW", "Show what changed between two runs", command_diff,
     PRINTS | TAKES_PROBE | TAKES_ROWS | TAKES_JUNIT | TAKES_THRESHOLD, 2, 2},
    {"accept", "[PATH...]", "Make the newest runs the baseline", command_accept, 0, 0, ANY_NUMBER},
    {"repro", "PROBE --output DIR", "Write a standalone reproducer for a vendor", command_repro,
     TAKES_OUTPUT | TAKES_PROBE | TAKES_DEVICE | TAKES_TARGET | TAKES_CELLS | TAKES_WORKERS |
         TAKES_EXPECTED,
     1, 1},
};

static char *overview(void)
{
    GString *text = g_string_new("Shows which optimisations each OpenCL compiler performs.\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage =
            g_strchug(g_strjoin(" ", commands[i].name, commands[i].operands, NULL));
        g_string_append_printf(text, "  clprobe %-25s %s\n", usage, commands[i].summary);
    }
    g_string_append(text, "  clprobe --version\n\n"
                          "`clprobe COMMAND --help` lists a command's options.\n"
                          "Exit status: 0 all is well, 1 a failure or a regression, 2 bad input,\n"
                          "3 no device or compiler.");
    return g_string_free(text, FALSE);
}

static const CommandRow *find_command(const char *word)
{
    for (size_t i = 1; word && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, word))
            return &commands[i];
    return &commands[0];
}

/* Any word that is no command is taken for a file, so "cannot read" would often miss the cause. */
static bool check_is_meant_as_file(const char *word, bool may_be_command, GError **error)
{
    if (strchr(word, '.') || g_file_test(word, G_FILE_TEST_EXISTS))
        return true;
    if (may_be_command && find_command(word) != &commands[0])
        return fail(error, ERROR_INPUT, "the command comes before its options: clprobe %s ...",
                    word);
    return fail(error, ERROR_INPUT,
                "cannot read %s: there is no such file or folder. %sTo choose a probe or a kernel "
                "by its name, give --probe",
                word, may_be_command ? "`clprobe --help` lists the commands. " : "");
}

static ExitStatus run_command(char **argv, GError **error)
{
    const CommandRow *command = find_command(argv[1]);
    const bool named = command != &commands[0];
    g_autofree char *program = g_strchomp(g_strconcat("clprobe ", command->name, NULL));
    g_autofree char *summary = named ? g_strconcat(command->summary, ".", NULL) : overview();
    g_set_prgname(program);
    g_auto(GStrv) arguments = g_strdupv(argv + named);
    g_autoptr(Options) options =
        options_parse(&arguments, command->sets, command->operands, summary, error);
    if (!options) {
        text_take(&(*error)->message,
                  g_strdup_printf("%s; see `%s --help`", (*error)->message, program));
        return EXIT_USAGE;
    }
    const guint given = g_strv_length(options->operands);
    if (given < command->fewest || given > command->most) {
        fail(error, ERROR_INPUT, "usage: %s %s", program, command->operands);
        return EXIT_USAGE;
    }
    for (guint i = 0; i < given && g_str_equal(command->operands, FILES); i++)
        if (!check_is_meant_as_file(options->operands[i], !named && i == 0, error))
            return EXIT_USAGE;
    return command->run(options, error);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], WORKER_ARGUMENT))
        return child_main();
    if (argc == 2 && g_str_equal(argv[1], SOURCE_ARGUMENT))
        return source_serve(source_requests);
    if (argc == 2 && g_str_equal(argv[1], "--version"))
        return puts("clprobe " CLPROBE_VERSION) < 0 ? EXIT_USAGE : EXIT_OK;

    /* Only the character set: numbers must read and print the same everywhere. */
    setlocale(LC_CTYPE, "");
    ignore_write_signals();

    static char help[] = "--help";
    char *for_help[] = {argv[0], argc > 2 ? argv[2] : help, help, NULL};
    const bool wants_help = argc > 1 && g_str_equal(argv[1], "help");

    g_autoptr(GError) error = NULL;
    const ExitStatus status = run_command(wants_help ? for_help : argv, &error);
    if (error && !interrupted())
        say("%s", error->message);
    interrupt_finish();
    return (int)(g_error_matches(error, CLPROBE_ERROR, ERROR_MISSING) ? EXIT_MISSING : status);
}
