/* Runs this very binary once more, for work that may crash, hang or eat memory. */
#pragma once

#include <glib.h>

/* Executes it with the one `argument` and `input` on its standard input, and returns its standard
 * output. Its death is ERROR_DRIVER, with what it printed below the first line; taking more than
 * `seconds`, or an interrupt, is ERROR_TIMEOUT. `name` is what the messages call it. */
GString *subprocess_run(const char *name, const char *argument, const GString *input,
                        double seconds, GError **error);

/* For that process to call first: it dies with its parent, leaves no core file, and may take
 * `bytes` of memory more than it has now. */
void subprocess_confine(size_t bytes);
