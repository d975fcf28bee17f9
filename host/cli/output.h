/* Where results go: standard output, or the file that --output names. */
#pragma once

#include "cli/options.h"
#include "report/report.h"

/* Finds an unwritable --output or --junit before any measuring. */
bool output_check(const Options *options, GError **error);

/* Writes `text` to `path`, or to standard output when that is NULL or "-". */
bool output_write(const char *path, const char *text, GError **error);

/* Whether the results go to a terminal that wants colour. */
bool output_has_colour(const Options *options);

Style output_style(const Options *options);
