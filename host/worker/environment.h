/* The environment that a worker runs in. */
#pragma once

#include <glib.h>

/* Makes `folder` and returns an environment with the drivers' caches off and their temporary files
 * inside it. Unless `library` is NULL, the ICD loader then finds that driver and no other. */
GStrv environment_for_worker(const char *folder, const char *library, GError **error);

/* For a worker that has its context: from now on the driver finds no cache, and leaves none. */
bool environment_cut_start_cache(GError **error);

/* NAME=value for each driver, ending with NULL. A cache can hide a change of driver, and blanks the
 * build log. */
extern const char *const environment_caches_off[];
