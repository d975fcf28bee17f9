/* Puts included files in place, so that a source is one text to hash, store and send anywhere. */
#pragma once

#include <glib.h>

enum { SOURCE_LIMIT = 4 << 20 };

/* Takes an absolute path. Returns NULL without an error when there is no such file. */
typedef char *(*SourceReader)(const char *path, void *data, GError **error);

/* `text` with each #include that `read` finds, beside the including file or in the NULL-ended
 * `folders`, replaced by the file. #line directives keep the compiler's messages pointing at the
 * user's own files and lines. */
char *include_files(const char *path, const char *text, const char *const *folders,
                    SourceReader read, void *data, GError **error);

/* Whether an #include is left whose file a macro names. Only the compiler can follow that. */
bool include_is_computed(const char *source);

/* The words in its macros and in the options that could be the name of such a file. */
GStrv include_candidates(const char *source, const char *options);

/* Build options less their -I. Those folders are added to `folders`, made absolute from `base`. A
 * relative one that is not there, but is in the working folder, means that one. */
char *include_take_folders(const char *options, const char *base, GPtrArray *folders);
