/*!
about:  Are loads through a restrict pointer hoisted past a store?
advice: Load the values into variables above the loop.
kind:   loads, stores
!*/
#define SOURCE global const float *restrict
#define TARGET global float *restrict
#include "load.h"
