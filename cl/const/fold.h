/* The three kernels for FOLDED(c), an expression of the float c = 0.5 whose value is 0. Merely
 * hoisting it would hide its cost just as folding does, so it serves as a mask over costly work,
 * which vanishes only if the compiler knows the value. */
#include "../common.h"
#include "../polynomial.h"

#define LOOP(mask)                                                                                 \
    const float x = INPUT(0);                                                                      \
    float acc = 0;                                                                                 \
    for (uint i = 0; i < trips; i++) {                                                             \
        const float v = CHANGING(x);                                                               \
        acc = STEP(acc, as_float(as_uint(x) ^ (as_uint(POLYNOMIAL(v)) & mask)));                   \
    }                                                                                              \
    out[get_global_id(0)] = acc

kernel void plain(DEFAULT_ARGS)
{
    const uint mask = FOLDED(0.5f);
    LOOP(mask);
}

kernel void hand(DEFAULT_ARGS)
{
    LOOP(0);
}

kernel void control(DEFAULT_ARGS)
{
    const uint mask = FOLDED(COPY(0.5f, 0));
    LOOP(mask);
}
