/*!
about:  Is $FN(x) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN ceil floor rint round trunc fabs sign ilogb logb sqrt rsqrt degrees radians
!*/
#define TERM(x, y) (FN(x) * 0.02f)
#define AMPLIFIED
#include "../licm/term.h"
