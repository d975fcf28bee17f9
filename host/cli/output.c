#include "cli/output.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"
#include "os/file.h"
#include "os/system.h"
#include "run/file.h"

static bool is_standard_output(const char *path)
{
    return !path || g_str_equal(path, "-");
}

static bool check_path(const char *path, GError **error)
{
    if (is_standard_output(path))
        return true;
    if (!file_check_writable(path, error))
        return false;
    if (file_is_stream(path) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (run_file_is_at(path))
        return fail(error, ERROR_INPUT,
                    "%s is a run file, so it is not overwritten; name another file", path);
    /* In `clprobe --junit *.cl` the first kernel becomes the option's value, and is never read. */
    g_autofree char *destination = file_destination(path);
    return !(file_is_protected(path) || g_regex_match_simple("\\.(cl|clh|h|inc)$", destination,
                                                             G_REGEX_CASELESS | G_REGEX_RAW, 0)) ||
           fail(error, ERROR_INPUT,
                "%s is a source or an input, so it is not overwritten; name another file", path);
}

bool output_check_paths(const char *first, const char *second, GError **error)
{
    if (!check_path(first, error) || !check_path(second, error))
        return false;
    if (is_standard_output(first) || is_standard_output(second) || file_is_stream(first))
        return true;
    g_autofree char *one = file_destination(first), *other = file_destination(second);
    return !g_str_equal(one, other) ||
           fail(error, ERROR_INPUT, "%s and %s are the same file; each output needs its own", first,
                second);
}

bool output_check(const Options *options, GError **error)
{
    for (char **operand = options->operands; *operand; operand++)
        file_protect(*operand);
    return output_check_paths(options->output, options->junit, error);
}

bool output_write(const char *path, const char *text, GError **error)
{
    /* By now the command has read all that it will, which output_check() could not know. */
    if (!is_standard_output(path))
        return check_path(path, error) && file_write(path, text, error);
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || errno == EPIPE ||
           fail(error, ERROR_INPUT, "cannot write to standard output: %s", g_strerror(errno));
}

bool output_has_colour(const Options *options)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return is_standard_output(options->output) && os_terminal_columns(stdout) > 0 &&
           !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Style output_style(const Options *options)
{
    return (Style){options->format, options->all_rows, output_has_colour(options), false};
}
