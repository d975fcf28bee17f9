/*!
about:  What does a call of a tiny helper cost when it is marked noinline?
advice: Leave noinline off small helpers in hot loops.
!*/
#include "../common.h"

/* No control: some compilers inline whatever the attribute says. */
__attribute__((noinline)) float advance(float acc, float x)
{
    return STEP(acc, x);
}

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = advance(acc, x);
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, x);
    out[get_global_id(0)] = acc;
}
