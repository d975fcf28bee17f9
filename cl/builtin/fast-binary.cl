/*!
about:  Is $FN(x, y) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN native_divide native_powr half_divide half_powr
# These promise little accuracy, and a compiler may choose another form in a loop.
tolerance: 0.01
!*/
#define TERM(x, y) (FN(x, y) * 0.5f)
#define AMPLIFIED
#include "../licm/term.h"
