/*!
about:    Is $FN(x, y) of invariant doubles computed once?
advice:   Call $FN above the loop and keep the result in a variable.
kind:     double built-ins
requires: cl_khr_fp64
sweep:    FN pow powr fmod
!*/
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define TERM(x, y) (float)FN(x * 100.0, (double)y)
#include "term.h"
