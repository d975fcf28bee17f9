/* The three kernels for an invariant expression TERM(x, y) of two floats. */
#include "../common.h"

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(x, y);
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    const float term = TERM(x, y);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + term;
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + TERM(VARYING(x), VARYING(y));
    out[get_global_id(0)] = acc;
}
