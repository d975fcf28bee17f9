/*!
about:  What do item-major parameters cost a Runge-Kutta step with rows $L + 6 long?
advice: Store each field in an array of its own; compare registers/runge-kutta.
sweep:  L 1 8
arg: parameters float2[4096*16] values 0.5 0.6 0.7 0.8 0.9 1
arg: out        float[items]    output
arg: trips      uint            trips
arg: zero       uint            0
!*/
#include "../runge-kutta.h"

kernel void plain(ARGS)
{
    RUNGE_KUTTA(FIXED_LOOP, ITEM_MAJOR);
}

kernel void hand(ARGS)
{
    RUNGE_KUTTA(FIXED_LOOP, FIELD_MAJOR);
}
