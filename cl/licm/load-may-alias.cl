/*!
about:   Are loads through a $POINTER pointer hoisted past a store that may alias?
advice:  Add restrict, or load above the loop; const promises nothing about other pointers.
kind:    aliased memory
illegal: without restrict, the store may change what is loaded
sweep:   POINTER bare const
!*/
#define bare
#define SOURCE global POINTER float *
#include "load.h"
