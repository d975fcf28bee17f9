/*!
about:  Is a load through a restrict pointer, repeated after a store, made once?
advice: Load the value once and keep it in a variable.
!*/
#define POINTER restrict
#include "load.h"
