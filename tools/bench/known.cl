/*!
about: plain takes $STEPS steps of one chain for every 5 that hand takes, so the speedup is known.
sweep: STEPS 6 35
sweep: COPY 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50
max-trips: 100000000
!*/
/* The chain starts at its fixed point, so any number of steps gives the same result. The compiler
 * cannot know that, or the count's factor, so both kernels get the same loop. */
#define KERNEL(name, steps)                                                                        \
    kernel void name(global const float *in, global float *out, uint trips, uint zero)             \
    {                                                                                              \
        const float x = in[(get_global_id(0) + COPY) & 4095];                                      \
        float acc = x * (2 + zero);                                                                \
        for (uint i = trips * (steps + zero); i > 0; i--)                                          \
            acc = acc * 0.5f + x;                                                                  \
        out[get_global_id(0)] = acc;                                                               \
    }

KERNEL(plain, STEPS)
KERNEL(hand, 5)
