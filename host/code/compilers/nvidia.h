/* NVIDIA's driver hands out PTX, which comes before its last optimiser. */
#pragma once

#include "code/readers/listing.h"

/* The SASS that ptxas makes of it, or NULL where ptxas and nvdisasm are missing or refuse it.
 * `options` are the program's OpenCL build options. */
Listing *nvidia_assemble(const char *ptx, const char *options);
