/* Edits as a unified diff, which the system's diff writes. */
#pragma once

#include "hoist/edit.h"

/* The folder that the patch's paths start from: the working folder when all its files lie below
 * that, since patch and git refuse a path that leads upwards; else the deepest that holds them. */
char *patch_folder(const GPtrArray *edits);

/* "" without edits. `scratch` is a folder for temporary files. */
char *patch_text(const GPtrArray *edits, GHashTable *originals, const char *scratch,
                 GError **error);
