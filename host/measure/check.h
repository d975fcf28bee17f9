/* Proves that the variants compute the same thing. Failures are ERROR_MISMATCH. */
#pragma once

#include "measure/rig.h"

/* Odd, so that an unrolled loop runs its remainder too. */
enum { FIRST_TRIPS = 11 };

/* Runs every variant for a few trips. These are their first launches in this shape, so this is
 * also the warm-up. Sets rig->updated. */
bool check_first(Rig *rig, GError **error);

/* Checks each variant at the trip count that it is timed with, against another at that count. */
bool check_timed(Rig *rig, const size_t trips[ROLE_COUNT], GError **error);
