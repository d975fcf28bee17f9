/*!
about:  Is a $SIZE helper inlined, so that the work which its flags switch off vanishes?
advice: Mark the helper __attribute__((always_inline)), or make it a macro.
sweep:  SIZE small large
!*/
#include "../common.h"
#include "../polynomial.h"

#define small_part(v) (v)
#define large_part(v) HORNER8(HORNER8(HORNER8(POLYNOMIAL(v), v * 0.25f), v * 0.125f), v * 0.375f)
#define small_extra(v) POLYNOMIAL(v)
#define large_extra(v) (POLYNOMIAL(-v) * HORNER24(v * 0.3f) * HORNER24(v * 0.2f) * HORNER24(v * 0.1f))
/* A call is too cheap to time on every device, so the flag is a mask over costly work. */
#define BODY(v, flags)                                                                             \
    as_float(as_uint(JOIN(SIZE, _part)(v)) ^ (as_uint(JOIN(SIZE, _extra)(v)) & (flags) & 4))

float helper(float v, uint flags)
{
    return BODY(v, flags);
}

/* Two calls with different flags, so that no one constant can be carried into the helper. */
#define LOOP(CALL, unknown)                                                                        \
    const float x = INPUT(0), y = INPUT(1);                                                        \
    float acc = 0;                                                                                 \
    for (uint i = 0; i < trips; i++) {                                                             \
        const float u = CHANGING(x), v = CHANGING(y);                                              \
        acc = STEP(acc, CALL(u, 1 + unknown) * CALL(v, 8 + unknown));                              \
    }                                                                                              \
    out[get_global_id(0)] = acc

kernel void plain(DEFAULT_ARGS)
{
    LOOP(helper, 0);
}

kernel void hand(DEFAULT_ARGS)
{
    LOOP(BODY, 0);
}

kernel void control(DEFAULT_ARGS)
{
    LOOP(helper, zero);
}
