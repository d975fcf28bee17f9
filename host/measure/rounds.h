/* Takes samples: in each round every variant is launched once, in a random order, so that no
 * disturbance can favour one, however it is timed. */
#pragma once

#include "measure/timer.h"

/* Adds rounds until the variants have `count` samples, or the timer stops. The first rounds also
 * take the overheads, which so meet the same conditions. Audits the clock if it gave cause to. */
void rounds_take(Timer *timer, GRand *random, Measurement variants[VARIANT_LIMIT], guint count);
