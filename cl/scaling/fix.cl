/*!
about:  What does the all-pairs kernel on a 128 x 128 grid gain from this fix: $FIX?
advice: Wrap with a mask, hoist the row and theta[i], and try a buffer in place of the image.
sweep:  FIX mask hoist buffer together
arg: theta        float[128*128] random 0 6.28
arg: texture      float[128,128] image values 0.5 1 0.25 0.75
arg: coefficients float[128*128] values 0.5 1 0.25 0.75
arg: out          float[items]   output
arg: trips        uint           trips
arg: width        int            128
arg: height       int            128
!*/
#include "all-pairs.h"

/* A trip is an eighth of a row of partners. The sum starts high enough never to cancel. */
#define LOOP(fixes)                                                                                \
    const int x = get_global_id(0) % width, y = get_global_id(0) / width % height;                 \
    float acc = 0;                                                                                 \
    for (uint i = 0; i < trips; i++) {                                                             \
        const int dy = i / 8 & (height - 1), first = i % 8 * (width / 8);                          \
        float sum = 16;                                                                            \
        ADD_PAIRS(fixes, first, first + width / 8)                                                 \
        acc = STEP(acc, sum);                                                                      \
    }                                                                                              \
    out[get_global_id(0)] = acc

kernel void plain(ARGS)
{
    LOOP(AS_ASKED);
}

kernel void hand(ARGS)
{
    LOOP(JOIN(FIX_, FIX));
}
