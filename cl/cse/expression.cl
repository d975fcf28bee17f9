/*!
about:  Is the same $KIND, written four times, computed once?
advice: Compute it once and keep the result in a variable.
sweep:  KIND polynomial helper
!*/
#include "../polynomial.h"

#define polynomial(v) (POLYNOMIAL(v) * HORNER24(v * 0.25f))

__attribute__((noinline)) float helper(float v)
{
    return polynomial(v);
}

#define TERM KIND
#define USES(F) REPEAT4(F, 0)
#include "repeat.h"
