/* The three kernels for invariant loads through `in`, of type SOURCE, beside a store through
 * `out`, of type TARGET. */
#include "../common.h"

#define FOUR(p, k) (p[k] * p[k + 1] + p[k + 2] * p[k + 3])
#define WEIGHT(p) (FOUR(p, 0) * FOUR(p, 4) + FOUR(p, 8) * FOUR(p, 12) + FOUR(p, 16) * FOUR(p, 20))
#define ARGS SOURCE in, TARGET out, uint trips, uint zero

kernel void plain(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = acc * 0.5f + WEIGHT(in);
        out[id] = acc;
    }
}

kernel void hand(ARGS)
{
    const size_t id = get_global_id(0);
    const float weight = WEIGHT(in);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = acc * 0.5f + weight;
        out[id] = acc;
    }
}

kernel void control(ARGS)
{
    const size_t id = get_global_id(0);
    float acc = id & 7;
    for (uint i = 0; i < trips; i++) {
        acc = acc * 0.5f + WEIGHT((in + UNKNOWN));
        out[id] = acc;
    }
}
