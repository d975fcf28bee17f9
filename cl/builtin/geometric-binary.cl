/*!
about:  Is $FN of two float4 computed once, with the work that uses it?
advice: Call $FN above the loop and keep the result in a variable.
kind:   other built-ins
sweep:  FN cross dot distance fast_distance
# The fast forms promise little accuracy, and a compiler may choose another form in a loop.
tolerance: 0.01
!*/
__attribute__((always_inline)) float mean(float4 v)
{
    return (v.x + v.y + v.z + v.w) * 0.25f;
}

#define TERM(x, y) (mean((float4)FN((float4)(x, y, x - y, x * y), (float4)(y, x + y, x, y))) * 0.125f)
#define AMPLIFIED
#include "../licm/term.h"
