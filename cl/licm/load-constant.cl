/*!
about:  Are loads from constant memory hoisted past a store to global memory?
advice: Load the values into variables above the loop.
!*/
#define SOURCE constant float *
#include "load.h"
