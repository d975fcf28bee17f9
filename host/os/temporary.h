/* Temporary files that do not outlive a killed clprobe for long. Each is locked by its owner, so
 * the next run can tell the abandoned ones from those of a run that is still going. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Replaces `path` with `text` in one step: after a crash or on a full disk it is old or new. */
bool write_atomically(const char *path, const char *text, GError **error);

/* The same with whatever `writer` writes. That sets errno when it returns false. */
typedef bool Writer(FILE *file, const void *data);
bool write_atomically_with(const char *path, Writer *writer, const void *data, GError **error);

/* Tries it, since permissions tell nothing of a full disk or a quota. Sets errno when false. */
bool folder_takes_files(const char *folder);

/* Deletes what killed runs left in `folder`. */
void remove_abandoned(const char *folder);

typedef struct {
    char *path;
    int lock;
} Scratch;

/* A private folder in the system's temporary folder, or in the user's cache where that is noexec.
 */
Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
