/* Proves that the variants compute the same thing. Failures are ERROR_MISMATCH. */
#pragma once

#include "measure/binding.h"

/* Odd, so that an unrolled loop runs its remainder too. */
enum { FIRST_TRIPS = 11 };

/* Runs every variant for a few trips. These are their first launches in this shape, so this is
 * also the warm-up. Sets binding->updated. */
bool check_first(Binding *binding, GError **error);

/* Checks each variant at the trip count that it is timed with, against another at that count. */
bool check_timed(Binding *binding, const size_t trips[ROLE_COUNT], GError **error);
