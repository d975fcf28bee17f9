/* Finds a probe file's header and splits it into `key: value` entries. */
#pragma once

#include <glib.h>

typedef struct {
    char *key; /* in lower case */
    char *value;
    int line;
} HeaderLine;

/* HeaderLine *, none for a file without a header. `is_key` tells a header that lacks one of its
 * marks from a documentation comment. Errors give `path` and the line. */
GPtrArray *header_lines(const char *path, const char *text, bool (*is_key)(const char *key),
                        GError **error);

void header_line_free(void *data);
