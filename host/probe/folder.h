/* The probe files that a folder stands for. */
#pragma once

#include <glib.h>

/* The paths (char *), within the folder and sorted, of the *.cl files in and below it that have a
 * header, or that have a kernel and are neither included by another nor named as its source. */
GPtrArray *folder_probe_files(const char *folder, GError **error);
