/* Writes a capture's probes. */
#pragma once

#include "capture/entries.h"

typedef struct ProbeWriter ProbeWriter;

ProbeWriter *probe_writer_new(const Recording *recording);
void probe_writer_free(ProbeWriter *writer);

/* While the application runs: writes one more source and reads its types, to save time later. */
void probes_prepare(ProbeWriter *writer);

/* Writes one for each entry. One that cannot be written whole gets its `missing` set, and like the
 * others that have it becomes a probe that is skipped. Returns the size of the data. */
guint64 probes_write(ProbeWriter *writer, GPtrArray *entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProbeWriter, probe_writer_free)
