/* What a vendor asks for with a bug report, as a folder. */
#pragma once

#include "probe/probe.h"
#include "run/record.h"

/* Refuses a folder that holds anything. */
bool repro_check_folder(const char *folder, GError **error);

/* The run has cells, all of this probe and of one set of options. */
bool repro_write(const char *folder, const Probe *probe, Run *run, GError **error);
