/* Text files compiled into the binary: the catalogue and the reports' assets. */
#pragma once

typedef struct {
    const char *path; /* relative to the source tree, such as "cl/licm/founding.cl" */
    const char *text;
} EmbeddedFile;

/* Sorted by path; ends with a NULL path. */
extern const EmbeddedFile embedded_files[];

/* NULL when there is no such file. */
const char *embedded_text(const char *path);
