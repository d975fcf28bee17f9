/* Writes a capture's probes. */
#pragma once

#include "capture/entries.h"

/* Writes one for each entry. One that cannot be written whole gets its `missing` set, and like the
 * others that have it becomes a probe that is skipped. Returns the size of the data. */
guint64 probes_write(const Session *session, GPtrArray *entries);
