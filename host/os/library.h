/* Shared libraries that are loaded at run time. None is ever closed: LLVM does not unload cleanly.
 */
#pragma once

#include <glib.h>

/* A failure is ERROR_MISSING, in the system's words. */
void *library_open(const char *name, GError **error);

/* NULL when it has none of that name. */
void *library_symbol(void *library, const char *name);
