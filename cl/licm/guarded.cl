/*!
about:  Are loads and an integer division under a varying if hoisted?
advice: A compiler will not risk a fault that the if might prevent: hoist them yourself.
kind:   loads under an if
arg: in    uint[8]      random 3 1000
arg: out   float[items] output
arg: trips uint         trips
arg: zero  uint         0
!*/
#include "../common.h"

#define ARGS global const uint *in, global float *out, uint trips, uint zero
#define TERM(p) (float)((p[0] << 20) / p[1] / p[2] + (p[3] << 20) / p[4] % p[5])
#define WANTED ((i & 7) != zero)

kernel void plain(ARGS)
{
    float acc = get_global_id(0) & 7;
    for (uint i = 0; i < trips; i++)
        if (WANTED)
            acc = STEP(acc, TERM(in));
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    const float term = TERM(in);
    float acc = get_global_id(0) & 7;
    for (uint i = 0; i < trips; i++)
        if (WANTED)
            acc = STEP(acc, term);
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    float acc = get_global_id(0) & 7;
    for (uint i = 0; i < trips; i++)
        if (WANTED)
            acc = STEP(acc, TERM((in + UNKNOWN)));
    out[get_global_id(0)] = acc;
}
