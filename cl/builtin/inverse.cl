/*!
about:  Is $FN(x) of invariant floats computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN asin acos atan asinpi acospi atanpi atanh
!*/
#define TERM(x, y) FN(x * 0.6f)
#include "../licm/term.h"
