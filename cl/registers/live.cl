/*!
about:  What do $COUNT live floats cost, against the same work on 16 at a time?
advice: Where hand wins, values spill: split the work into passes that each keep fewer alive.
sweep:  COUNT 32 128 224 320
!*/
#include "../common.h"

/* Groups of 16 independent values. */
#define GROUPS (COUNT / 16)
#define START(k) v[g][k] = x + (group * 16 + (k)) * 0x1p-8f;
#define MIX(k) v[g][k] = STEP(v[g][k], x);
#define ADD(k) total += v[g][k];

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float v[GROUPS][16], total = 0;
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
        const int group = g;
        REPEAT16(START, 0)
    }
    for (uint i = 0; i < trips; i++) {
#pragma unroll
        for (int g = 0; g < GROUPS; g++) {
            REPEAT16(MIX, 0)
        }
    }
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
        REPEAT16(ADD, 0)
    }
    out[get_global_id(0)] = total;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float total = 0;
    /* Unrolled, this would be a row of loops, which takes PoCL 7 minutes to compile. */
#pragma unroll 1
    for (int group = 0; group < GROUPS; group++) {
        const int g = 0;
        float v[1][16];
        REPEAT16(START, 0)
        for (uint i = 0; i < trips; i++) {
            REPEAT16(MIX, 0)
        }
        REPEAT16(ADD, 0)
    }
    out[get_global_id(0)] = total;
}
