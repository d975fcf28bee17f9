/*!
about:    Is $FN(x) of an invariant double computed once?
advice:   Call $FN above the loop and keep the result in a variable.
kind:     double built-ins
requires: cl_khr_fp64
sweep:    FN sin exp log
!*/
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

/* The factor keeps the compiler from calling the float function in its place. */
#define TERM(x, y) (float)FN(x * 1.1)
#include "term.h"
