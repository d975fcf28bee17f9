/*!
about:  Does hoisting 320 cheap values cost more in spills than recomputing them?
advice: Where hand is slower, leave cheap values in the loop: each hoisted one takes a register.
!*/
#include "../common.h"

#define REPEAT320(F) REPEAT64(F, 0) REPEAT64(F, 64) REPEAT64(F, 128) REPEAT64(F, 192) REPEAT64(F, 256)
#define VALUE(x, k) ((x) + (k) * 0x1p-8f)
#define TOTAL(acc) (acc[0] + acc[1] + acc[2] + acc[3] + acc[4] + acc[5] + acc[6] + acc[7])

/* The compiler would hoist the values too, and hide the comparison; VARYING prevents that. */
kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc[8] = {0};
    for (uint i = 0; i < trips; i++) {
        const float same = VARYING(x);
#define RECOMPUTE(k) acc[(k) % 8] = STEP(acc[(k) % 8], VALUE(same, k));
        REPEAT320(RECOMPUTE)
    }
    out[get_global_id(0)] = TOTAL(acc);
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc[8] = {0}, values[320];
#define HOIST(k) values[k] = VALUE(x, k);
    REPEAT320(HOIST)
    for (uint i = 0; i < trips; i++) {
#define REUSE(k) acc[(k) % 8] = STEP(acc[(k) % 8], values[k]);
        REPEAT320(REUSE)
    }
    out[get_global_id(0)] = TOTAL(acc);
}
