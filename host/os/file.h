/* Which file a path really means, and replacing a file without losing one. */
#pragma once

#include <glib.h>

/* Equal for all the paths of one file or folder, links included; NULL when there is none. */
char *file_identity(const char *path);

/* The absolute path at which its links end, whether or not a file is there yet. */
char *file_destination(const char *path);

/* `path` from the folder `base`, absolute and without "..". It follows only those links that a ".."
 * leads back out of, as the system does. */
char *file_absolute(const char *path, const char *base);

/* The path that leads from `folder` to `path`; absolute when they share only the root. */
char *file_path_from(const char *folder, const char *path);

/* The file that standard output is redirected to, or NULL. */
char *file_of_standard_output(void);

/* The paths (char *), within the folder and sorted, of the files in and below it that end in
 * `suffix`, in any letter case. Hidden ones are passed over, and links neither loop nor repeat. */
GPtrArray *file_list(const char *folder, const char *suffix, GError **error);

/* A pipe, or a device such as /dev/null or /dev/stdout: it is written through, not replaced. */
bool file_is_stream(const char *path);

/* Whether this user may both read and write it, as a driver must a device's file. */
bool file_may_be_used(const char *path);

/* Whether file_write() has the permissions that it needs. */
bool file_check_writable(const char *path, GError **error);

/* Replaces the file in one step, so that on a full disk it stays whole. A link stays a link. */
bool file_write(const char *path, const char *text, GError **error);

/* Notes that this command reads the file, so that none of its outputs may replace it. */
void file_protect(const char *path);
bool file_is_protected(const char *path);
