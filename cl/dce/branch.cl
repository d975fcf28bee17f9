/*!
about:  Is a branch that can never be taken removed, freeing the value that it would change?
advice: Put code that cannot run under #if.
!*/
#include "../common.h"
#include "../polynomial.h"

/* A branch that is not taken costs next to nothing. But while this one stays, x is not invariant,
 * and the polynomial stays in the loop with it. */
#define LOOP(limit)                                                                                \
    float x = INPUT(0), acc = 0;                                                                   \
    for (uint i = 0; i < trips; i++) {                                                             \
        if (i % 8 > (limit))                                                                       \
            x = acc;                                                                               \
        acc = STEP(acc, POLYNOMIAL(x));                                                            \
    }                                                                                              \
    out[get_global_id(0)] = acc

kernel void plain(DEFAULT_ARGS)
{
    LOOP(7);
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, POLYNOMIAL(x));
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    LOOP(7 + zero);
}
