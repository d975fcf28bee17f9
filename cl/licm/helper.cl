/*!
about:  Is a call of your own $KIND helper with invariant arguments hoisted?
advice: Call the helper above the loop and keep the result in a variable.
kind:   looping helpers | other helpers
sweep:  KIND inlined not_inlined branching looping
!*/
#include "../polynomial.h"

__attribute__((always_inline)) float inlined(float x, float y)
{
    return POLYNOMIAL(x) + y;
}

__attribute__((noinline)) float not_inlined(float x, float y)
{
    return POLYNOMIAL(x) + y;
}

float branching(float x, float y)
{
    if (x < 0)
        return y;
    if (x > 4)
        return x / y;
    const float p = POLYNOMIAL(x);
    if (p > 100)
        return sqrt(p);
    return p + y;
}

/* The count, 16, is known only at run time, so the loop stays a loop. */
float looping(float x, float y)
{
    const int steps = y > 0 ? 16 : (int)-y;
    float sum = 0;
    for (int k = 0; k < steps; k++)
        sum = sum * 0.75f + x;
    return sum;
}

#define TERM KIND
#include "term.h"
