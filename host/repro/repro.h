/* What a vendor asks for with a bug report, as a folder. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

/* Refuses a folder that holds anything. */
bool repro_check_folder(const char *folder, GError **error);

/* The run has cells, all of this launch. */
bool repro_write(const char *folder, const Launch *launch, Run *run, GError **error);
