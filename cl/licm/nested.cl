/*!
about:  Are two nested $FN calls on an invariant float computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   sin, cos, tan | exp, log | other built-ins
sweep:  FN sin exp log
!*/
#define TERM(x, y) FN(FN(x + 1.0f) * 0.25f + 1.0f)
#include "term.h"
