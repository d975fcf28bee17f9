/* The kernels' registers and memory, from the two forms in which ocloc describes a binary. */
#pragma once

#include "code/readers/listing.h"

void intel_read_tokens(Listing *listing, const char *text); /* PTM.txt, of older versions */
void intel_read_info(Listing *listing, const char *text);   /* .ze_info */
