/* The three kernels for a result that is stored on every trip, although only the last store
 * lasts. POINTER qualifies both buffers. */
#include "../common.h"
#include "../polynomial.h"

#define ARGS global const float *POINTER in, global float *POINTER out, uint trips, uint zero
#define NEXT(acc) STEP(acc, in[i & 1023] * 0.5f)

kernel void plain(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++) {
        acc = NEXT(acc);
        out[id] = POLYNOMIAL(acc);
    }
}

kernel void hand(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++)
        acc = NEXT(acc);
    out[id] = POLYNOMIAL(acc);
}

kernel void control(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++) {
        acc = NEXT(acc);
        out[id + UNKNOWN] = POLYNOMIAL(acc);
    }
}
