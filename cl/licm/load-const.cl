/*!
about:   Are loads through a const pointer hoisted past a store that may alias?
advice:  const promises nothing about other pointers: add restrict, or load above the loop.
illegal: without restrict, the store may change what is loaded
!*/
#define SOURCE global const float *
#define TARGET global float *
#include "load.h"
