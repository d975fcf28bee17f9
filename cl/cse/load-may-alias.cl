/*!
about:   Is a load, repeated after a store that may alias, made once?
advice:  Add restrict, or load the value once and keep it in a variable.
illegal: without restrict, the store may change what is loaded
!*/
#define POINTER
#include "load.h"
