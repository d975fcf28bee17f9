/* The kernels for an operation on a running float v and an invariant y: PLAIN(v), HAND(v) and,
 * where defined, CONTROL(v). Each result, below 1, feeds the next v. */
#include "../common.h"

#define LOOP(OPERATION)                                                                            \
    const float x = INPUT(0) * 0.125f, y = INPUT(1) + 2, reciprocal = 1 / y;                       \
    float v = x;                                                                                   \
    for (uint i = 0; i < trips; i++)                                                               \
        v = OPERATION(v) + x;                                                                      \
    out[get_global_id(0)] = v

kernel void plain(DEFAULT_ARGS)
{
    LOOP(PLAIN);
}

kernel void hand(DEFAULT_ARGS)
{
    LOOP(HAND);
}

#ifdef CONTROL
kernel void control(DEFAULT_ARGS)
{
    LOOP(CONTROL);
}
#endif
