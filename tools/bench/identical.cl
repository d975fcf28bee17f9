/*!
about: Two kernels with the same body ($KIND): any verdict but `same` or `unclear` is wrong.
sweep: KIND chain sine gather divide branch
sweep: COPY 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
!*/
#define chain acc * 0.5f + x
#define sine sin(acc) + x
#define gather acc * 0.5f + in[(i * 7 + id) & 4095]
#define divide (float)((i + 1000) / (as_uint(acc) % 7 + 1) & 15)
#define branch (i & 3) == zero ? sqrt(acc + x) : acc * 0.5f + x

#define KERNEL(name)                                                                               \
    kernel void name(global const float *in, global float *out, uint trips, uint zero)             \
    {                                                                                              \
        const uint id = get_global_id(0);                                                          \
        const float x = in[(id + COPY) & 4095];                                                    \
        float acc = 0;                                                                             \
        for (uint i = 0; i < trips; i++)                                                           \
            acc = KIND;                                                                            \
        out[id] = acc;                                                                             \
    }

KERNEL(plain)
KERNEL(hand)
