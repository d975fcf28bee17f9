/* Lists of probes, from the built-in catalogue or from the user's files. Each returns Probe *. */
#pragma once

#include "probe/probe.h"

enum { PROBES_LIMIT = 4096 };

GPtrArray *catalogue_builtin(GError **error);

/* Both lists end with NULL. A folder among the paths stands for its probes. `option_sets` are the
 * run's, since what their -I finds is part of the source; NULL stands for no options. */
GPtrArray *catalogue_from_files(const char *const *paths, const char *const *option_sets,
                                GError **error);

/* The probes of a text that is in no file. Its includes are the catalogue's, as seen from `path`,
 * such as "cl/licm/mine.cl". */
GPtrArray *catalogue_from_text(const char *name, const char *path, const char *text,
                               GError **error);

/* Keeps the probes that match one of the NULL-ended `globs`. A glob that matches none is an error.
 */
bool catalogue_select(GPtrArray *probes, const char *const *globs, GError **error);
