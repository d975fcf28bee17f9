/* Which of a kernel's arguments share memory in some known launch. */
#pragma once

#include "hoist/find.h"
#include "probe/probe.h"

/* Overlap, from all the probes of the file at `path`: its patch serves them all, whatever their
 * options. */
GArray *overlaps_in(const GPtrArray *probes, const char *path);
