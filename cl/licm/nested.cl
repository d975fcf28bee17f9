/*!
about:  Is $FN($FN(x)) of a loop-invariant x computed once?
advice: Call $FN once, above the loop, and keep the result in a variable.
sweep:  FN sin exp log
!*/
#include "../common.h"

#define TERM(x) FN(FN((x) + 1.0f) * 0.25f + 1.0f)

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(x);
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float term = TERM(INPUT(0));
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + term;
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(VARYING(x));
    out[get_global_id(0)] = acc;
}
