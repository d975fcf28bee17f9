/* The three kernels for a sum whose invariant terms are added one by one to a changing value, so
 * that none can be hoisted unless the sum is regrouped. */
#include "../common.h"

#define LOAD(k) terms[k] = INPUT(k);
#define PREPARE                                                                                    \
    float terms[16];                                                                               \
    REPEAT16(LOAD, 0)
#define PLUS(k) +terms[k]
#define PLUS_VARYING(k) +VARYING(terms[k])

kernel void plain(DEFAULT_ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f REPEAT16(PLUS, 0);
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    PREPARE;
    const float sum = REPEAT16(PLUS, 0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f + sum;
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = acc * 0.5f REPEAT16(PLUS_VARYING, 0);
    out[get_global_id(0)] = acc;
}
