/* Keeps an application from its caches of program binaries, so that it compiles its source. The
 * caches themselves are neither read nor changed. */
#pragma once

#include <glib.h>

/* A folder of links that stands for the user's cache folder, less the folders of kernels in it.
 * NULL when there are none of those. */
char *caches_mirror_new(void);
/* Moves what the application has added to it into the real one. */
void caches_mirror_free(char *mirror);

/* Takes `environment`, and returns it changed. `mirror` may be NULL. */
GStrv caches_bypass(GStrv environment, const char *mirror);
