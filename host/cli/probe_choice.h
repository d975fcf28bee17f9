/* Which probes (Probe *) the command line means. */
#pragma once

#include "cli/options.h"
#include "probe/probe.h"

/* The user's files when there are operands, else the catalogue; less what --probe leaves out. */
GPtrArray *probes_asked_for(const Options *options, GError **error);

/* A probe, a sweep or a built-in of the catalogue, or a user's file or folder. */
GPtrArray *probes_of_one_file(const char *name, const Options *options, GError **error);

/* Refuses probes that cannot be launched as the options ask. */
bool probes_check_launchable(const GPtrArray *probes, const Options *options, GError **error);
