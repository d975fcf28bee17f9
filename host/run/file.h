/* One run as a versioned JSON document. */
#pragma once

#include "run/record.h"

enum { RUN_FORMAT = 1, RUN_FILE_LIMIT = 64 << 20 };

char *run_to_text(const Run *run);

/* Refuses a newer format and a damaged run, naming `name`. JSON of some other program gives
 * ERROR_UNSUPPORTED. In a run that it returns, every cell's probe is in run->probes, and a cell's
 * variants have equally many samples. */
Run *run_from_text(const char *name, const char *text, GError **error);

Run *run_read(const char *path, GError **error);
