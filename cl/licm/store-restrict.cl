/*!
about:  Does a store through a restrict pointer, with the work behind it, sink below the loop?
advice: Keep the running value in a variable, and finish and store it after the loop.
kind:   loads, stores
!*/
#define POINTER restrict
#include "store.h"
