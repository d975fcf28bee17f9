/*!
about:   Does a $POINTER load stay in a loop that really overwrites it through an alias?
advice:  If you know when the value changes, keep it in a variable and update that.
kind:    aliased memory
illegal: the loop changes the value, so a hoisted load gives a wrong result
sweep:   POINTER bare volatile
!*/
#include "../common.h"
#include "../polynomial.h"

/* The cell holds x on the first trip and y from then on. */
#define bare
#define PREPARE                                                                                    \
    const float x = INPUT(0), y = x * 0.5f;                                                        \
    POINTER global float *cell = out + get_global_id(0);                                           \
    global float *alias = out + get_global_id(0) + zero;                                           \
    *cell = x

kernel void plain(DEFAULT_ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float value = *cell;
        acc = STEP(acc, POLYNOMIAL(value));
        *alias = y;
    }
    *cell = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    PREPARE;
    const float later = POLYNOMIAL(y);
    float acc = POLYNOMIAL(x);
    for (uint i = 1; i < trips; i++) {
        acc = STEP(acc, later);
        *alias = y;
    }
    *cell = acc;
}

kernel void control(DEFAULT_ARGS)
{
    PREPARE;
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float value = *cell, same = VARYING(value);
        acc = STEP(acc, POLYNOMIAL(same));
        *alias = y;
    }
    *cell = acc;
}
