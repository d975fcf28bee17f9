/*!
about:  Is remquo(x, y, &quotient) of invariant floats computed once?
advice: Call remquo above the loop and keep the result in a variable.
kind:   other built-ins
!*/
__attribute__((always_inline)) float both_results(float x, float y)
{
    int quotient;
    const float rest = remquo(x, y, &quotient);
    return rest + (quotient & 7) + 1.0f;
}

#define TERM(x, y) both_results(x * 100.0f, y)
#include "../licm/term.h"
