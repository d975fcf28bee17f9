/* Moves buffers' bytes from the spool into the capture's data folder, once for each content. */
#pragma once

#include "capture/recording.h"

typedef struct Contents Contents;

Contents *contents_new(const Recording *recording);
void contents_free(Contents *contents);

/* The file's path within the capture. */
const char *contents_store(Contents *contents, const RegionRecord *region, Moment moment,
                           GError **error);

/* What the stored files take. */
guint64 contents_size(const Contents *contents);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contents, contents_free)
