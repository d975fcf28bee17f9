/* Judged findings as text. */
#pragma once

#include "format/format.h"
#include "format/grid.h"
#include "hoist/select.h"

/* A row for each finding and device. */
Grid *hoist_grid(const Survey *survey);

/* `patch_path` is where the patch went, or NULL. */
char *hoist_view(const Survey *survey, Format format, bool colour, const char *patch_path);

/* The interactive page, with each finding's own patch. `scratch` is a folder for temporary files.
 */
char *hoist_page(const Survey *survey, const char *patch_path, const char *scratch, GError **error);
