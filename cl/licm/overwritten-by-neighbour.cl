/*!
about:   Does a local load stay in a loop where a neighbour overwrites it between barriers?
advice:  If you know when the value changes, keep it in a variable and update that.
kind:    aliased memory
illegal: another work-item changes the value, so a hoisted load gives a wrong result
arg: in    float[4096]  random 0.5 1.5
arg: out   float[items] output
arg: trips uint         trips
arg: zero  uint         0
arg: cells float[group] local
!*/
#include "../common.h"
#include "../polynomial.h"

/* Each cell holds x on the first trip, and from then on the y that its neighbour stores. */
#define ARGS DEFAULT_ARGS, local float *cells
#define PREPARE                                                                                    \
    const size_t own = get_local_id(0), other = get_local_size(0) - 1 - own;                       \
    const float x = INPUT(0), y = in[0] * 0.25f;                                                   \
    cells[own] = x;                                                                                \
    barrier(CLK_LOCAL_MEM_FENCE)
#define OVERWRITE                                                                                  \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    cells[other] = y;                                                                              \
    barrier(CLK_LOCAL_MEM_FENCE)
#define TERM(value) (POLYNOMIAL(value) * HORNER24(value * 0.25f))

kernel void plain(ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float value = cells[own];
        acc = STEP(acc, TERM(value));
        OVERWRITE;
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(ARGS)
{
    PREPARE;
    const float later = TERM(y);
    float acc = 0, term = TERM(x);
    for (uint i = 0; i < trips; i++) {
        acc = STEP(acc, term);
        term = later;
        OVERWRITE;
    }
    out[get_global_id(0)] = acc;
}

kernel void control(ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float value = VARYING(cells[own]);
        acc = STEP(acc, TERM(value));
        OVERWRITE;
    }
    out[get_global_id(0)] = acc;
}
