/* The standalone host: main.c.in, with tables that describe one launch. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

/* Adds main.c, the sources and the data files to `files`, which maps a name to its GBytes. */
bool repro_add_program(GHashTable *files, const Launch *launch, const Run *run, GError **error);
