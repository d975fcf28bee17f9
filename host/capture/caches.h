/* Keeps an application from its caches of program binaries, so that it compiles its source. The
 * caches themselves are neither read nor changed. */
#pragma once

#include <glib.h>

/* Takes `environment`, and returns it changed. */
GStrv caches_bypass(GStrv environment);
