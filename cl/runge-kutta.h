/* A Runge-Kutta step for a chain of L points with three fixed ones at each end, in nine private
 * rows of float2. RUNGE_KUTTA(EACH, LAYOUT) is a kernel's body: EACH(from, to) loops j over part of
 * a row, and LAYOUT places the parameters. */
#include "common.h"
#include "layout.h"

#define ARGS global const float2 *parameters, global float *out, uint trips, uint zero
#define LENGTH (L + 6)

#define FIXED_LOOP(from, to) for (int j = from; j < to; j++)

#define SLOPE(k, of)                                                                               \
    k[j] = gain[j] * (of[j - 3] + of[j - 1] + of[j + 1] + of[j + 3]) * 0.125f + drive[j] - of[j]
#define STAGE(EACH, k, before, share)                                                              \
    EACH(3, L + 3) at[j] = y[j] + before[j] * share;                                               \
    EACH(3, L + 3) SLOPE(k, at)

#define RUNGE_KUTTA(EACH, LAYOUT)                                                                  \
    float2 y[LENGTH], at[LENGTH], gain[LENGTH], drive[LENGTH], change[LENGTH];                     \
    float2 k1[LENGTH], k2[LENGTH], k3[LENGTH], k4[LENGTH];                                         \
    EACH(0, LENGTH) y[j] = at[j] = (float2)(j, get_global_id(0) & 7) * 0.125f;                     \
    for (uint i = 0; i < trips; i++) {                                                             \
        EACH(0, LENGTH) gain[j] = parameters[LAYOUT(j)];                                           \
        EACH(3, L + 3) drive[j] = gain[j - 3] * gain[j + 3] + gain[j - 2] * gain[j + 2] +          \
                                  gain[j - 1] * gain[j + 1];                                       \
        EACH(3, L + 3) SLOPE(k1, y);                                                               \
        STAGE(EACH, k2, k1, 0.25f);                                                                \
        STAGE(EACH, k3, k2, 0.25f);                                                                \
        STAGE(EACH, k4, k3, 0.5f);                                                                 \
        EACH(3, L + 3) change[j] = k1[j] + (k2[j] + k3[j]) * 2 + k4[j];                            \
        EACH(3, L + 3) y[j] += change[j] * (0.5f / 6);                                             \
    }                                                                                              \
    float2 total = 0;                                                                              \
    EACH(0, LENGTH) total += y[j];                                                                 \
    out[get_global_id(0)] = total.x + total.y
