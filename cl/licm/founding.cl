/*!
about:    One work-item stores A - B + a term of six powr calls. Is it hoisted?
advice:   Compute the term once, above the loops, and keep it in a double.
requires: cl_khr_fp64
global:   1
arg: a     double[256*100] random 0 1
arg: b     double[256*100] random 0 1
arg: c     double[256*100] output
arg: seeds uint[10]         values 1
arg: trips uint             trips
arg: zero  uint             0
!*/
#include "founding.h"

/* A trip is one row; after the last row comes the first again. With seeds of 1 the term is 1.997,
 * so a version that kept it in an integer would not pass the check. */
#define ROWS 256
#define COLUMNS 100
#define ARGS                                                                                       \
    global const double *a, global const double *b, global double *c, global const uint *seeds,    \
        uint trips, uint zero
#define PRODUCT(s) (s[0] * s[1] * s[2] * s[3] * s[4] * s[5] * s[6] * s[7] * s[8] * s[9])

void copy_seeds(uint *to, global const uint *from)
{
    for (int k = 0; k < 10; k++)
        to[k] = from[k];
}

kernel void plain(ARGS)
{
    uint s[10];
    copy_seeds(s, seeds);
    for (uint row = 0; row < trips; row++) {
        for (uint column = 0; column < COLUMNS; column++) {
            const uint at = row % ROWS * COLUMNS + column;
            const uint p = PRODUCT(s);
            c[at] = a[at] - b[at] + FOUNDING_TERM(p);
        }
    }
}

kernel void hand(ARGS)
{
    uint s[10];
    copy_seeds(s, seeds);
    const uint p = PRODUCT(s);
    const double term = FOUNDING_TERM(p);
    for (uint row = 0; row < trips; row++) {
        for (uint column = 0; column < COLUMNS; column++) {
            const uint at = row % ROWS * COLUMNS + column;
            c[at] = a[at] - b[at] + term;
        }
    }
}

kernel void control(ARGS)
{
    uint s[10];
    copy_seeds(s, seeds);
    for (uint row = 0; row < trips; row++) {
        for (uint column = 0; column < COLUMNS; column++) {
            const uint at = row % ROWS * COLUMNS + column;
            const uint p = PRODUCT(s) ^ (at & zero);
            c[at] = a[at] - b[at] + FOUNDING_TERM(p);
        }
    }
}
