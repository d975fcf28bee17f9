/* Where results go: standard output, or the file that --output names. */
#pragma once

#include "cli/options.h"
#include "report/report.h"

/* Refuses, before any measuring, an --output or a --junit that cannot be written, or that would
 * replace the other, a run file, or a file that the command reads (see file_protect()). */
bool output_check(const Options *options, GError **error);

/* The same for any two paths; either may be NULL. */
bool output_check_paths(const char *first, const char *second, GError **error);

/* Writes `text` to `path`, or to standard output when that is NULL or "-". */
bool output_write(const char *path, const char *text, GError **error);

/* Whether the results go to a terminal that wants colour. */
bool output_has_colour(const Options *options);

Style output_style(const Options *options);
