/*!
about:  Is $FN(x, y) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN copysign fdim fmax fmin max min maxmag minmag nextafter step
!*/
#define TERM(x, y) FN(x, y)
#define AMPLIFIED
#include "../licm/term.h"
