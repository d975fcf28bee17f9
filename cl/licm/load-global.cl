/*!
about:  Are loads from global memory hoisted from a loop that stores nothing?
advice: Load the values into variables above the loop.
kind:   loads, stores
!*/
#define EACH_TRIP
#include "load.h"
