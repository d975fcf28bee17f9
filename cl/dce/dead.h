/* The three kernels for work whose result nothing uses: WORK(result, v) sets the float `result`
 * from the running sum v. The control keeps the result alive without changing the output. */
#include "../common.h"
#include "../polynomial.h"

#ifndef ARGS
#define ARGS DEFAULT_ARGS
#endif

kernel void plain(ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        float result = 0;
        WORK(result, acc);
        acc = STEP(acc, x * 0.5f);
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, x * 0.5f);
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    uint kept = 0;
    for (uint i = 0; i < trips; i++) {
        float result = 0;
        WORK(result, acc);
        kept += as_uint(result);
        acc = STEP(acc, x * 0.5f);
    }
    out[get_global_id(0)] = acc + (kept & zero);
}
