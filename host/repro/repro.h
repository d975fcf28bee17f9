/* What a vendor asks for with a bug report, as a folder. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

/* Refuses a folder that holds anything. */
bool repro_check_folder(const char *folder, GError **error);

/* The run has cells, all of this launch. `finding` says where its expected files come from when
 * they are a baseline's; else it is NULL. */
bool repro_write(const char *folder, const Launch *launch, Run *run, const char *finding,
                 GError **error);
