/* The three kernels for an expression TERM(v) of a changing float, written once for each use:
 * USES(F) lists F(0), F(1) and so on. */
#include "../common.h"
#include "../polynomial.h"

#define AGAIN(n) acc = STEP(acc, TERM(v));
#define REUSE(n) acc = STEP(acc, term);
#define AFRESH(n)                                                                                  \
    {                                                                                              \
        const float copy = COPY(v, n);                                                             \
        acc = STEP(acc, TERM(copy));                                                               \
    }

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x);
        USES(AGAIN)
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x), term = TERM(v);
        USES(REUSE)
    }
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float v = CHANGING(x);
        USES(AFRESH)
    }
    out[get_global_id(0)] = acc;
}
