#include "base/error.h"
#include "cli/commands.h"

ExitStatus command_report(const Options *options, GError **error)
{
    (void)options;
    fail(error, ERROR_INPUT, "this command is not written yet");
    return EXIT_USAGE;
}
