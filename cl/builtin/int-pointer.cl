/*!
about:  Is $FN(x, &other) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN frexp lgamma_r
!*/
__attribute__((always_inline)) float both_results(float x)
{
    int other;
    const float first = FN(x, &other);
    return first + other;
}

#define TERM(x, y) (both_results(x) * 0.5f)
#define AMPLIFIED
#include "../licm/term.h"
