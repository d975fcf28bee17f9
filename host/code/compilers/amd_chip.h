/* What an AMD target's name says about its chip. */
#pragma once

#include "run/record.h"

enum { AMD_VEGA = 9, AMD_RDNA = 10 };

typedef struct {
    unsigned major, minor, stepping;
} AmdChip;

/* From "gfx90a", "gfx1030:xnack-" or "gfx10-3-generic". */
AmdChip amd_chip_of(const char *name);

bool amd_chip_has_images(AmdChip chip);

/* Adds the chip's most, and the limit, to the occupancy that the compiler gave. */
void amd_chip_explain_occupancy(AmdChip chip, Resources *resources);
