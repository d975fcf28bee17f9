/*!
about:  Is $FN(x) of invariant floats computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   exp, log | other built-ins
sweep:  FN exp exp2 exp10 expm1 log log2 log10 log1p cbrt erf erfc lgamma tgamma
!*/
#define TERM(x, y) FN(x)
#include "../licm/term.h"
