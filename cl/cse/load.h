/* The three kernels for a load, and work on it, that is written again after each of four stores.
 * POINTER qualifies both buffers. */
#include "../common.h"
#include "../polynomial.h"

#define ARGS global const float *POINTER in, global float *POINTER out, uint trips, uint zero
#define TERM(v) (POLYNOMIAL(v) * HORNER24(v * 0.25f))
#define USE(term) out[id] = acc = STEP(acc, term);
#define LOAD_AND_USE(at)                                                                           \
    {                                                                                              \
        const float v = in[at];                                                                    \
        USE(TERM(v))                                                                               \
    }
#define AGAIN(n) LOAD_AND_USE(i & 1023)
#define REUSE(n) USE(term)
#define AFRESH(n) LOAD_AND_USE((i & 1023) + (zero << (n)))

kernel void plain(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        REPEAT4(AGAIN, 0)
    }
}

kernel void hand(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        const float v = in[i & 1023], term = TERM(v);
        REPEAT4(REUSE, 0)
    }
}

kernel void control(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        REPEAT4(AFRESH, 0)
    }
}
