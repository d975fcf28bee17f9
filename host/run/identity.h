/* Who made a run: the host, the moment, and which device it is across driver updates. */
#pragma once

#include "run/record.h"

/* A new run of `device` on this host, starting now. */
Run *run_begin(const Device *device, guint32 seed);

/* Equal for one device before and after a driver update that renames it; different for two
 * identical cards in one machine. Like machines share it: host.id tells those apart. */
char *run_lineage(const Run *run);

/* Orders Run ** from oldest to newest. */
int run_compare_age(gconstpointer a, gconstpointer b);
