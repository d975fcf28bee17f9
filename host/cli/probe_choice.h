/* Which probes (Probe *) the command line means. */
#pragma once

#include "cli/options.h"
#include "probe/probe.h"

/* The user's files when there are operands, else the catalogue; less what --probe leaves out. */
GPtrArray *probes_asked_for(const Options *options, GError **error);

/* A probe or a sweep of the catalogue, or a user's file. */
GPtrArray *probes_of_one_file(const char *name, GError **error);
