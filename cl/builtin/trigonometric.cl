/*!
about:  Is $FN(x) of invariant floats computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   sin, cos, tan | other built-ins
sweep:  FN sin cos tan sinpi cospi tanpi sinh cosh tanh asinh acosh
!*/
#define TERM(x, y) FN(x + 0.5f)
#include "../licm/term.h"
