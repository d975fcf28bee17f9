/* The drivers that are registered with the ICD loader, found without loading any. */
#pragma once

#include <glib.h>

typedef struct {
    char *origin;  /* the .icd file, or the variable */
    char *library; /* NULL when the entry names none */
    char *problem; /* why not, or NULL */
} Registration;

/* Registration *, each library once: all that ocl-icd or the Khronos loader would try. */
GPtrArray *registry_read(void);

/* Whether the name of a registered library holds `word`. */
bool registry_has(const char *word);

/* Where the entries were looked for, for messages. */
const char *registry_location(void);
