/*!
about:  Do the nine private rows of a Runge-Kutta step, $L + 6 long, stay in registers?
advice: Give the row loops fixed bounds and #pragma unroll; compare memory/runge-kutta.
sweep:  L 1 8
arg: parameters float2[4096*16] values 0.5 0.6 0.7 0.8 0.9 1
arg: out        float[items]    output
arg: trips      uint            trips
arg: zero       uint            0
!*/
#include "../runge-kutta.h"

#define UNROLLED_LOOP(from, to) _Pragma("unroll") FIXED_LOOP(from, to)
#define OPEN_LOOP(from, to) for (int j = from; j < to + (int)zero; j++)

kernel void plain(ARGS)
{
    RUNGE_KUTTA(FIXED_LOOP, FIELD_MAJOR);
}

kernel void hand(ARGS)
{
    RUNGE_KUTTA(UNROLLED_LOOP, FIELD_MAJOR);
}

kernel void control(ARGS)
{
    RUNGE_KUTTA(OPEN_LOOP, FIELD_MAJOR);
}
