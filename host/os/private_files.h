/* Files and folders that only their owner can read, and that never replace anything. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Makes the folder, or takes over an empty one. *made tells which. */
bool private_folder_claim(const char *path, bool *made, GError **error);

/* A file that did not exist, with the folders on its way. */
FILE *private_file_new(const char *path, GError **error);
/* Deletes it again unless `whole` is true and every write has succeeded. */
bool private_file_close(FILE *file, const char *path, bool whole, GError **error);

bool private_file_write(const char *path, const char *bytes, size_t size, GError **error);

/* Makes private every file and folder that this process or a child creates from now on. */
void private_from_now_on(void);
