/*!
about:  Is an invariant polynomial hoisted out of both of two nested loops?
advice: Compute the expression above the outer loop.
kind:   float arithmetic
!*/
#include "../common.h"
#include "../polynomial.h"

/* A short inner loop, so that leaving only that one saves little. */
#define COLUMNS (2 + zero)
#define TERM(x, y) (POLYNOMIAL(x) * POLYNOMIAL(y))

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        for (uint j = 0; j < COLUMNS; j++)
            acc = STEP(acc, TERM(x, y));
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    const float term = TERM(x, y);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        for (uint j = 0; j < COLUMNS; j++)
            acc = STEP(acc, term);
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float u = VARYING(x), v = VARYING(y);
        for (uint j = 0; j < COLUMNS; j++)
            acc = STEP(acc, TERM(u, v));
    }
    out[get_global_id(0)] = acc;
}
