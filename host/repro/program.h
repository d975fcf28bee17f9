/* The standalone host: main.c.in, with tables that describe one probe. */
#pragma once

#include "probe/probe.h"
#include "run/record.h"

/* Adds main.c and its input files to `files`, which maps a name to its GBytes. */
void repro_add_program(GHashTable *files, const Probe *probe, const Run *run);
