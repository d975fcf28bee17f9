/* The tables that GitHub shows in a results folder. */
#pragma once

#include <glib.h>

/* Regenerates ROOT/README.md and each ROOT/VENDOR/README.md from all the runs stored there. */
bool readmes_write(const char *root, GError **error);

/* The same, where `path` is the top of a results folder; any other path is left alone. */
bool readmes_refresh(const char *path, GError **error);
