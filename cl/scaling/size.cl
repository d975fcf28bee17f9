/*!
about:  How does the time of the all-pairs kernel grow with the grid? Here it has $CELLS cells.
advice: All pairs is quadratic: four times the cells is 16 times the work, whatever the fixes.
sweep:  CELLS 32 64 128
growth: 2
global: 16
local:  16
arg: theta        float[$CELLS] random 0 6.28
arg: texture      float[16,8]   image values 0.5 1 0.25 0.75
arg: coefficients float[$CELLS] values 0.5 1 0.25 0.75
arg: out          float[$CELLS] output
arg: trips        uint          trips
arg: width        int           16
arg: height       int           8
!*/
#include "all-pairs.h"

/* A trip is all the pairs. Every size gets the same 16 work-items, a column each: more would fill
 * idle parts of a GPU, and hide the growth. The sum starts high enough never to cancel. */
#define LOOP(fixes)                                                                                \
    const int x = get_global_id(0);                                                                \
    height = height * CELLS / 128;                                                                 \
    for (uint i = 0; i < trips; i++) {                                                             \
        for (int y = 0; y < height; y++) {                                                         \
            float sum = CELLS;                                                                     \
            for (int dy = 0; dy < height; dy++) {                                                  \
                ADD_PAIRS(fixes, 0, width)                                                         \
            }                                                                                      \
            out[y * width + x] = sum;                                                              \
        }                                                                                          \
    }

kernel void plain(ARGS)
{
    LOOP(AS_ASKED)
}

kernel void hand(ARGS)
{
    LOOP(FIX_together)
}
