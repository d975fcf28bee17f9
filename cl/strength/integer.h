/* The kernels for an operation on a changing uint v below 2^31: PLAIN(v), HAND(v) and, where
 * defined, CONTROL(v). Each result feeds the next v. PREPARE goes above the loop of hand. */
#include "../common.h"

#ifndef PREPARE
#define PREPARE
#endif

#define LOOP(OPERATION)                                                                            \
    uint v = as_uint(INPUT(0));                                                                    \
    const uint start = v;                                                                          \
    for (uint i = 0; i < trips; i++)                                                               \
        v = OPERATION(v) + (start ^ i);                                                            \
    out[get_global_id(0)] = v & 255

kernel void plain(DEFAULT_ARGS)
{
    LOOP(PLAIN);
}

kernel void hand(DEFAULT_ARGS)
{
    PREPARE;
    LOOP(HAND);
}

#ifdef CONTROL
kernel void control(DEFAULT_ARGS)
{
    LOOP(CONTROL);
}
#endif
