/*!
about:   Does a store sink below a loop whose loads may alias it?
advice:  Add restrict, or keep the running value in a variable and store it after the loop.
kind:    aliased memory
illegal: without restrict, a later trip may load what was stored
!*/
#define POINTER
#include "store.h"
