/*!
about:  Is a polynomial of the outer counter hoisted out of the inner loop?
advice: Compute each expression in the outermost loop where its operands are known.
kind:   float arithmetic
!*/
#include "../common.h"
#include "../polynomial.h"

#define COLUMNS (32 + zero)

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float row = CHANGING(x);
        for (uint j = 0; j < COLUMNS; j++)
            acc = STEP(acc, POLYNOMIAL(row));
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float row = CHANGING(x), term = POLYNOMIAL(row);
        for (uint j = 0; j < COLUMNS; j++)
            acc = STEP(acc, term);
    }
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float row = CHANGING(x);
        for (uint j = 0; j < COLUMNS; j++) {
            const float same = as_float(as_uint(row) ^ (j & zero));
            acc = STEP(acc, POLYNOMIAL(same));
        }
    }
    out[get_global_id(0)] = acc;
}
