/* The three kernels for 24 invariant loads. A probe may define:
 *   SOURCE, TARGET   the types of `in` and `out`
 *   PREPARE, TABLE   statements above the loop, and the pointer to load through
 *   EACH_TRIP        what else the loop does; by default, a store through `out` */
#include "../common.h"

#ifndef SOURCE
#define SOURCE global const float *
#endif
#ifndef TARGET
#define TARGET global float *
#endif
#ifndef TABLE
#define PREPARE
#define TABLE in
#endif
#ifndef EACH_TRIP
#define EACH_TRIP out[id] = acc
#endif

#define FOUR(p, k) (p[k] * p[k + 1] + p[k + 2] * p[k + 3])
#define WEIGHT(p) (FOUR(p, 0) * FOUR(p, 4) + FOUR(p, 8) * FOUR(p, 12) + FOUR(p, 16) * FOUR(p, 20))
#define ARGS SOURCE in, TARGET out, uint trips, uint zero

kernel void plain(ARGS)
{
    const size_t id = get_global_id(0);
    PREPARE;
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = STEP(acc, WEIGHT(TABLE));
        EACH_TRIP;
    }
    out[id] = acc;
}

kernel void hand(ARGS)
{
    const size_t id = get_global_id(0);
    PREPARE;
    const float weight = WEIGHT(TABLE);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = STEP(acc, weight);
        EACH_TRIP;
    }
    out[id] = acc;
}

kernel void control(ARGS)
{
    const size_t id = get_global_id(0);
    PREPARE;
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = STEP(acc, WEIGHT((TABLE + UNKNOWN)));
        EACH_TRIP;
    }
    out[id] = acc;
}
