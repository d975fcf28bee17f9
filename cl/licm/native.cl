/*!
about:  Is native_$FN of an invariant float, with the work that uses it, computed once?
advice: Call native_$FN above the loop and keep the result in a variable.
sweep:  FN sin exp log
# Native functions have no promised accuracy, and a compiler may choose another form in a loop.
tolerance: 0.01
!*/
#define TERM(x, y) (JOIN(native_, FN)(x) * 0.25f + 0.25f)
#define AMPLIFIED
#include "term.h"
