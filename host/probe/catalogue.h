/* Lists of probes, from the built-in catalogue or from the user's files. Each returns Probe *. */
#pragma once

#include "probe/probe.h"

enum { PROBES_LIMIT = 4096 };

GPtrArray *catalogue_builtin(GError **error);

/* `paths` ends with NULL. */
GPtrArray *catalogue_from_files(const char *const *paths, GError **error);

/* Keeps the probes that match one of the NULL-ended `globs`. A glob that matches none is an error.
 */
bool catalogue_select(GPtrArray *probes, const char *const *globs, GError **error);
