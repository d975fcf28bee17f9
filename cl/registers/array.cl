/*!
about:  Does a private array indexed by $INDEX stay in registers?
advice: Index private arrays only with constants or the counters of short, fixed loops.
sweep:  INDEX loop_counters trip_counter
!*/
#include "../common.h"

/* Each trip updates eight sums. With the trip counter the array is a ring that turns by one place
 * a trip, which hand does by renaming. */
#define TURN_loop_counters 0
#define TURN_trip_counter 1
#define TURN JOIN(TURN_, INDEX)

#define IN_ARRAY(unknown)                                                                          \
    const float x = INPUT(8);                                                                      \
    float sums[8];                                                                                 \
    for (uint k = 0; k < 8; k++)                                                                   \
        sums[k] = INPUT(k);                                                                        \
    for (uint i = 0; i < trips; i++)                                                               \
        for (uint k = 0; k < 8; k++)                                                               \
            sums[(k + i * TURN + unknown) & 7] = STEP(sums[(k + i * TURN + unknown) & 7], x + k);  \
    float total = 0;                                                                               \
    for (uint k = 0; k < 8; k++)                                                                   \
        total += sums[k];                                                                          \
    out[get_global_id(0)] = total

kernel void plain(DEFAULT_ARGS)
{
    IN_ARRAY(0);
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(8);
    float a = INPUT(0), b = INPUT(1), c = INPUT(2), d = INPUT(3);
    float e = INPUT(4), f = INPUT(5), g = INPUT(6), h = INPUT(7);
    for (uint i = 0; i < trips; i++) {
        const float first = STEP(a, x);
#if TURN
        a = STEP(b, x + 1), b = STEP(c, x + 2), c = STEP(d, x + 3), d = STEP(e, x + 4);
        e = STEP(f, x + 5), f = STEP(g, x + 6), g = STEP(h, x + 7), h = first;
#else
        a = first, b = STEP(b, x + 1), c = STEP(c, x + 2), d = STEP(d, x + 3);
        e = STEP(e, x + 4), f = STEP(f, x + 5), g = STEP(g, x + 6), h = STEP(h, x + 7);
#endif
    }
    out[get_global_id(0)] = a + b + c + d + e + f + g + h;
}

kernel void control(DEFAULT_ARGS)
{
    IN_ARRAY(UNKNOWN);
}
