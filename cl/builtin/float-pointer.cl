/*!
about:  Is $FN(x, &other) computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN fract modf sincos
!*/
__attribute__((always_inline)) float both_results(float x)
{
    float other;
    const float first = FN(x, &other);
    return first + other * 0.5f;
}

#define TERM(x, y) (both_results(x) * 0.5f)
#define AMPLIFIED
#include "../licm/term.h"
