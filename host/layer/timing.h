/* Adds launches' times, from their events, to their shapes. */
#pragma once

#include "layer/layer.h"
#include "layer/ledger.h"

/* For how many launches the one after `earlier` others is to be timed; 0 when it is not. */
uint64_t timing_weight(const ShapeRecord *shape, uint64_t earlier);

/* Reads the time once the launch is over and the application next launches or waits. */
void timing_add(cl_event launch, ShapeRecord *shape, uint64_t weight);

/* The same, even if the application makes no further call. That is too slow for every launch. */
void timing_add_surely(cl_event launch, ShapeRecord *shape);

void timing_collect(void);
