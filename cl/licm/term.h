/* The three kernels for an invariant expression TERM(x, y) of two floats. With AMPLIFIED defined,
 * the term is too cheap to time by itself; it lies in [0, 1.9] and feeds the polynomial. */
#include "../common.h"
#include "../polynomial.h"

#ifdef AMPLIFIED
#define FINISH(value) POLYNOMIAL(value)
#else
#define FINISH(value) (value)
#endif

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float value = TERM(x, y);
        acc = STEP(acc, FINISH(value));
    }
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    const float value = TERM(x, y), term = FINISH(value);
    float acc = 0;
    for (uint i = 0; i < trips; i++)
        acc = STEP(acc, term);
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    for (uint i = 0; i < trips; i++) {
        const float u = VARYING(x), v = VARYING(y);
        const float value = TERM(u, v);
        acc = STEP(acc, FINISH(value));
    }
    out[get_global_id(0)] = acc;
}
