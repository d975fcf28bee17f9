/*!
about:  Is a store, with the work behind it, removed when the next one overwrites it?
advice: Build the value in a variable and store it once.
!*/
#include "../common.h"
#include "../polynomial.h"

/* The load between trips may alias the stores, so the last one of each trip has to stay. */
#define NEXT(acc) STEP(acc, in[i & 1023] * 0.5f)

kernel void plain(DEFAULT_ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++) {
        acc = NEXT(acc);
        out[id] = POLYNOMIAL(acc) * HORNER24(acc * 0.25f);
        out[id] = acc;
    }
}

kernel void hand(DEFAULT_ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++) {
        acc = NEXT(acc);
        out[id] = acc;
    }
}

kernel void control(DEFAULT_ARGS)
{
    const size_t id = get_global_id(0);
    float acc = INPUT(0);
    for (uint i = 0; i < trips; i++) {
        acc = NEXT(acc);
        out[id + UNKNOWN] = POLYNOMIAL(acc) * HORNER24(acc * 0.25f);
        out[id] = acc;
    }
}
