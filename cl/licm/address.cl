/*!
about:  Is the invariant part of an index, a row found by division, computed once?
advice: Compute the row's offset above the loop, and add only the column inside.
kind:   integer work
arg: in    float[4096]  random 0.5 1.5
arg: out   float[items] output
arg: trips uint         trips
arg: zero  uint         0
arg: side  uint         7
!*/
#include "../common.h"

#define ARGS DEFAULT_ARGS, uint side
/* Where a cell of a cube lies once its axes are reversed: below side^3. */
#define ROW(cell, n) (((cell) % (n) * (n) + (cell) / (n) % (n)) * (n) + (cell) / (n) / (n) % (n))
/* Neighbours share a row, so that the load stays cheap. */
#define CELL ((uint)get_global_id(0) / 32 + 100)

kernel void plain(ARGS)
{
    const uint cell = CELL;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, in[ROW(cell, side) + (i & 1023)]);
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    const uint row = ROW(CELL, side);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, in[row + (i & 1023)]);
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    const uint cell = CELL;
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, in[ROW(cell ^ UNKNOWN, side ^ UNKNOWN) + (i & 1023)]);
    out[get_global_id(0)] = acc;
}
