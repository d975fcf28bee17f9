/*!
about:  Is $FN(x, y, z) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN fma mad clamp mix smoothstep
!*/
/* The arguments rise, as clamp and smoothstep demand. */
#define TERM(x, y) (FN(x, y + 1.0f, x + y + 1.0f) * 0.125f)
#define AMPLIFIED
#include "../licm/term.h"
