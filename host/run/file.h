/* One run as a versioned JSON document. */
#pragma once

#include "run/record.h"

enum { RUN_FORMAT = 2, RUN_FILE_LIMIT = 64 << 20 };

/* The part of a run that a command needs. */
typedef struct {
    const char *const *probes; /* globs of those to keep, with their sources and cells; or NULL */
    bool without_sources;
    const char *mention; /* only for speed: plain ASCII that is in the file name of each; or NULL */
} RunFilter;

/* Each probe, source and cell has a line to itself. */
char *run_to_text(const Run *run);

/* Refuses a newer format and a damaged run, naming `name`. JSON of some other program gives
 * ERROR_UNSUPPORTED. In a run that it returns, every cell's probe is in run->probes, no probe or
 * cell is there twice, and a cell's variants have equally many samples. */
Run *run_from_text(const char *name, const char *text, GError **error);

/* The same for the part that `filter` wants, or for all when it is NULL. Damage inside the records
 * that it passes over can go unnoticed. */
Run *run_part_from_text(const char *name, const char *text, const RunFilter *filter,
                        GError **error);

Run *run_read(const char *path, GError **error);
Run *run_read_part(const char *path, const RunFilter *filter, GError **error);

/* Whether the file is a run, or what is left of one. */
bool run_file_is_at(const char *path);
