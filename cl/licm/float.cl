/*!
about:  Is $FN(x) of an invariant float computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   sin, cos, tan | exp, log | other built-ins
sweep:  FN sin cos tan exp log atan tanh erf
!*/
#define TERM(x, y) FN(x)
#include "term.h"
