/* The three kernels for a series of COUNT terms. Only when its loop is unrolled in full do the
 * coefficients become constants. With PRAGMA defined, plain asks for that. */
#include "../common.h"

#define COEFFICIENT(k) (1.0f / ((k) + 1.0f / ((k) + 1.0f / ((k) + 2.0f) + 1.0f)))
#define ADD_TERM(k) sum = sum * v + COEFFICIENT((float)(k));

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0) * 0.25f;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x);
        float sum = 1;
#ifdef PRAGMA
#pragma unroll
#endif
        for (int k = 0; k < COUNT; k++)
            ADD_TERM(k)
        acc = STEP(acc, sum);
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0) * 0.25f;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x);
        float sum = 1;
        JOIN(REPEAT, COUNT)(ADD_TERM, 0);
        acc = STEP(acc, sum);
    }
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0) * 0.25f;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x);
        float sum = 1;
        for (int k = 0; k < COUNT + (int)zero; k++)
            ADD_TERM(k)
        acc = STEP(acc, sum);
    }
    out[get_global_id(0)] = acc;
}
