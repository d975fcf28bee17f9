#include "cli/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "os/temporary.h"

static bool is_standard_output(const char *path)
{
    return !path || g_str_equal(path, "-");
}

/* A link, a pipe or a device such as /dev/null must be written through, not replaced. */
static bool is_replaced(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) != 0 || S_ISREG(status.st_mode);
}

static bool check_writable(const char *path, GError **error)
{
    if (is_standard_output(path))
        return true;
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, ERROR_INPUT, "cannot write '%s': name a file, not a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    return ((!g_file_test(path, G_FILE_TEST_EXISTS) || g_access(path, W_OK) == 0) &&
            (!is_replaced(path) || g_access(inside, W_OK) == 0)) ||
           fail(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

/* In `clprobe --junit *.cl` the first kernel becomes the option's value. */
static bool check_not_input(const char *path, char *const *operands, GError **error)
{
    GStatBuf own, other;
    if (is_standard_output(path) || g_stat(path, &own) != 0 || !S_ISREG(own.st_mode))
        return true;
    bool is_input =
        g_regex_match_simple("\\.(cl|clh|h|inc)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    for (; *operands; operands++)
        is_input |= g_stat(*operands, &other) == 0 && own.st_dev == other.st_dev &&
                    own.st_ino == other.st_ino;
    return !is_input ||
           fail(error, ERROR_INPUT,
                "%s is a source or an input, so it is not overwritten; name another file", path);
}

bool output_check(const Options *options, GError **error)
{
    return check_writable(options->output, error) && check_writable(options->junit, error) &&
           check_not_input(options->output, options->operands, error) &&
           check_not_input(options->junit, options->operands, error);
}

bool output_write(const char *path, const char *text, GError **error)
{
    const bool standard = is_standard_output(path);
    if (!standard && is_replaced(path))
        return write_atomically(path, text, error);

    FILE *file = standard ? stdout : fopen(path, "w");
    const bool written = file && fputs(text, file) >= 0 && fflush(file) == 0;
    const int cause = errno;
    if (file && !standard)
        fclose(file);
    return written || cause == EPIPE ||
           fail(error, ERROR_INPUT, "cannot write %s: %s", standard ? "to standard output" : path,
                g_strerror(cause));
}

bool output_has_colour(const Options *options)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return is_standard_output(options->output) && isatty(STDOUT_FILENO) &&
           !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Style output_style(const Options *options)
{
    return (Style){options->format, options->all_rows, output_has_colour(options)};
}
