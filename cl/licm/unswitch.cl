/*!
about:  What does moving a test of an invariant flag out of the loop gain?
advice: Test the flag once and write a loop for each case, or make it a -D option.
!*/
#include "../common.h"

/* No control: a well-predicted branch is free on a CPU, so none could be dearer there. */
#define DAMP(acc) STEP(acc, x)
#define BLEND(acc) (STEP(acc, x) * y * 0.25f + 1.0f)

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        if (zero)
            acc = BLEND(acc);
        else
            acc = DAMP(acc);
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    if (zero)
        for (uint i = 0; i < trips; i++)
            acc = BLEND(acc);
    else
        for (uint i = 0; i < trips; i++)
            acc = DAMP(acc);
    out[get_global_id(0)] = acc;
}
