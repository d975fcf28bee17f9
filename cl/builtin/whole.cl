/*!
about:  Is $FN(x, n) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN ldexp pown rootn
!*/
#define TERM(x, y) (FN(x, (int)(y * 2.0f) + 1) * 0.125f)
#define AMPLIFIED
#include "../licm/term.h"
