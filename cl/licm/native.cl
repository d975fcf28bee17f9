/*!
about:  Is $FN of an invariant float, with the work that uses it, computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN native_sin native_exp native_log
# Native functions have no promised accuracy, and a compiler may choose another form in a loop.
tolerance: 0.01
!*/
#define TERM(x, y) (FN(x) * 0.25f + 0.25f)
#define AMPLIFIED
#include "term.h"
