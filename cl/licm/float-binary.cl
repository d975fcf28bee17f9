/*!
about:  Is $FN(x, y) of invariant floats computed once?
advice: Call $FN above the loop and keep the result in a variable.
kind:   pow, powr, fmod | other built-ins
sweep:  FN pow powr fmod atan2 hypot
!*/
#define TERM(x, y) FN(x * 100.0f, y)
#include "term.h"
