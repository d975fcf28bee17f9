/*!
about:  Is a call of the $CALL removed when nothing uses its result?
advice: Delete the call, or put it under #if.
sweep:  CALL sine power helper
!*/
#include "../polynomial.h"

__attribute__((noinline)) float helper(float v)
{
    return POLYNOMIAL(v);
}

#define sine(v) sin(v)
#define power(v) pow(v + 1.0f, x)
#define WORK(result, v) result = CALL(v)
#include "dead.h"
