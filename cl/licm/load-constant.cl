/*!
about:  Are loads from constant memory hoisted past a store to global memory?
advice: Load the values into variables above the loop.
kind:   loads, stores
# A constant buffer may hold only 64 KiB, and the default one grows with the work-items.
arg: in    float[4096]  random 0.5 1.5
arg: out   float[items] output
arg: trips uint         trips
arg: zero  uint         0
!*/
#define SOURCE constant float *
#include "load.h"
