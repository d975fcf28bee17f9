/* Runs a vendor's program on files in a folder of its own. Only for workers, whose TMPDIR is swept.
 */
#pragma once

#include <glib.h>

/* A new folder that holds `bytes` as the file `name`. The length of text may be -1. */
char *tool_folder_new(const char *name, const char *bytes, gssize length, GError **error);

typedef char ToolFolder;
void tool_folder_free(ToolFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ToolFolder, tool_folder_free)

/* Runs the NULL-ended `command` in `folder`, or here when that is NULL, and returns all that it
 * printed. When it reports a failure, that text is the message of an ERROR_BUILD. */
char *tool_run(const char *const *command, const char *folder, GError **error);

/* NULL when there is no such file. */
char *tool_read(const char *folder, const char *name);
