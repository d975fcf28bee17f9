/*!
about:  Is nan(code) computed once, with the work that uses it?
advice: Call nan above the loop and keep the result in a variable.
kind:   other built-ins
!*/
/* One bit of the NaN is used, so that the outputs stay numbers. */
#define TERM(x, y) (x + (as_uint(nan(as_uint(y))) & 1) * 0.25f)
#define AMPLIFIED
#include "../licm/term.h"
