/*!
about:  Is a call of $FN removed when nothing uses its result?
advice: Delete the call, or put it under #if.
sweep:  FN sin pow helper
!*/
#include "../polynomial.h"

__attribute__((noinline)) float helper(float v)
{
    return POLYNOMIAL(v);
}

#define sin_of(v) sin(v)
#define pow_of(v) pow(v + 1.0f, x)
#define helper_of(v) helper(v)
#define WORK(result, v) result = JOIN(FN, _of)(v)
#include "dead.h"
