/* NVIDIA's driver hands out PTX, which comes before its last optimiser. */
#pragma once

#include "code/readers/listing.h"

/* The build option with which the driver puts source positions into its PTX. */
#define NVIDIA_LINE_OPTION "-nv-line-info"

/* The SASS that ptxas makes of a program binary, or its PTX where ptxas and nvdisasm are missing or
 * refuse it. Positions come from `with_lines`, which may be NULL, if its instructions are the same.
 * `options` are the program's OpenCL build options. */
Listing *nvidia_read(GBytes *binary, GBytes *with_lines, const char *options, GError **error);

/* Works out the width and the occupancy on a chip such as "sm_90" from the other figures. */
void nvidia_add_occupancy(const char *chip, Resources *resources);
