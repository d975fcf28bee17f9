/* Proves that the variants compute the same thing, and what is expected of them. Failures are
 * ERROR_MISMATCH. */
#pragma once

#include "measure/binding.h"

/* Odd, so that an unrolled loop runs its remainder too. */
enum { FIRST_TRIPS = 11 };

/* Runs every variant for a few trips. These are their first launches in this shape, so this is
 * also the warm-up. Fills in binding->behaviour. */
bool check_first(Binding *binding, GError **error);

/* Only the part of that which finds behaviour.first_trips. */
bool check_choose_trips(Binding *binding, GError **error);

/* Checks each variant at the trip count that it is timed with, against another at that count. */
bool check_timed(Binding *binding, const size_t trips[VARIANT_LIMIT], GError **error);

/* The trips at which a failure's message says that it happened, or 0. */
size_t check_trips_in(const char *message);
