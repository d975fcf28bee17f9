/* Chooses each variant's trip count, and proves that its time grows with that count. */
#pragma once

#include "measure/timer.h"

/* Fills in each variant's trips and flat. */
void calibrate(Timer *timer, Measurement variants[VARIANT_LIMIT]);
