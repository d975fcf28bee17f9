/* Shared libraries that are loaded at run time. None is ever closed: LLVM does not unload cleanly.
 */
#pragma once

#include <glib.h>

typedef enum { BIND_LAZILY, BIND_NOW, BIND_IF_LOADED } LibraryBinding;

/* A failure is ERROR_MISSING, in the system's words. */
void *library_open(const char *name, LibraryBinding binding, GError **error);

/* NULL when it has none of that name. */
void *library_symbol(void *library, const char *name);

/* What tells one build of a library from the next, such as "2.8.60302+1a2b3c4d": the version in its
 * file's name, and its build ID. `name` is such as "libigc.so.". It is looked for among the loaded
 * libraries, and then in the NULL-ended `folders`. NULL when there is none. */
char *library_version(const char *name, const char *const *folders);
