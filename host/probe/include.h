/* Puts included files in place, so that a probe is one text to hash, store and send anywhere. */
#pragma once

#include <glib.h>

enum { SOURCE_LIMIT = 1 << 20 };

/* Returns NULL without an error when there is no such file. */
typedef char *(*SourceReader)(const char *path, GError **error);

/* `text` with each #include that `read` finds beside `path` replaced by the file. #line
 * directives keep the compiler's messages pointing at the user's own files and lines. */
char *include_files(const char *path, const char *text, SourceReader read, GError **error);
