/*!
about:  Is $FN of an invariant float4 computed once?
advice: Call $FN above the loop and keep the vector in a variable.
kind:   other built-ins
sweep:  FN sin exp normalize
!*/
#include "../common.h"

#define VECTOR (float4)(INPUT(0), INPUT(1), INPUT(2), INPUT(3))
/* Twice, since one normalize can hide behind the latency of the sum. */
#define TERM(v) FN(FN(v) * 0.25f + 0.5f)

kernel void plain(DEFAULT_ARGS)
{
    const float4 v = VECTOR;
    float4 acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, TERM(v));
    out[get_global_id(0)] = acc.x + acc.y + acc.z + acc.w;
}

kernel void hand(DEFAULT_ARGS)
{
    const float4 term = TERM(VECTOR);
    float4 acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, term);
    out[get_global_id(0)] = acc.x + acc.y + acc.z + acc.w;
}

kernel void control(DEFAULT_ARGS)
{
    const float4 v = VECTOR;
    float4 acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, TERM(as_float4(as_uint4(v) ^ UNKNOWN)));
    out[get_global_id(0)] = acc.x + acc.y + acc.z + acc.w;
}
