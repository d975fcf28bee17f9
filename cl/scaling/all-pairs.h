/* An all-pairs sum of K[j] * sin(theta[j2] - theta[i]) on a grid that wraps round. The
 * coefficients repeat along a row, so the image and the buffer can be given the same ones. */
#include "../common.h"

#define ARGS                                                                                       \
    global const float *theta, read_only image2d_t texture, global const float *coefficients,      \
        global float *out, uint trips, int width, int height

/* The fixes, as bits of a constant. */
#define AS_ASKED 0
#define FIX_mask 1
#define FIX_hoist 2
#define FIX_buffer 4
#define FIX_together 7

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE |
                             CLK_FILTER_NEAREST;

#define WRAP(fixes, x, n) (fixes & FIX_mask ? (x) & (n - 1) : ((x) % n + n) % n)
#define ROW_START(fixes) (WRAP(fixes, y + dy - height / 2, height) * width)
#define PARTNER(fixes, dx)                                                                         \
    theta[(fixes & FIX_hoist ? row_start : ROW_START(fixes)) +                                     \
          WRAP(fixes, x + dx - width / 2, width)]
#define COEFFICIENT(fixes, dx)                                                                     \
    (fixes & FIX_buffer ? coefficients[dy * width + dx]                                            \
                        : read_imagef(texture, nearest, (int2)(dx, dy)).x)
#define PAIR(fixes, dx)                                                                            \
    sum += COEFFICIENT(fixes, dx) *                                                                \
           sin(PARTNER(fixes, dx) - (fixes & FIX_hoist ? own : theta[y * width + x]))

/* Adds to `sum` the pairs of the cell at x, y with the partners dy rows and `first` to `end`
 * columns on, four at a time. */
#define ADD_PAIRS(fixes, first, end)                                                               \
    const int row_start = fixes & FIX_hoist ? ROW_START(fixes) : 0;                                \
    const float own = fixes & FIX_hoist ? theta[y * width + x] : 0;                                \
    for (int dx = first; dx < end; dx += 4) {                                                      \
        PAIR(fixes, dx);                                                                           \
        PAIR(fixes, dx + 1);                                                                       \
        PAIR(fixes, dx + 2);                                                                       \
        PAIR(fixes, dx + 3);                                                                       \
    }
