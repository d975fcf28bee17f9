/* What most probes share. In their kernels, i counts the trips. */

#define DEFAULT_ARGS global const float *in, global float *out, uint trips, uint zero

/* The work-item's n-th input value, in [0.5, 1.5). */
#define INPUT(n) in[(get_global_id(0) + (n)) & 4095]

/* One step of a sum that stays near twice its terms and cannot be shortened or vectorised. */
#define STEP(acc, term) ((acc) * 0.5f + (term))

/* 0, but the compiler must assume that it changes with i. */
#define UNKNOWN (i & zero)

/* The float x, which the compiler must assume to change in the same way. */
#define VARYING(x) as_float(as_uint(x) ^ UNKNOWN)

/* The n-th copy of the float x; the compiler must assume that no two copies are equal. */
#define COPY(x, n) as_float(as_uint(x) ^ (zero << (n)))

/* A float that really changes with i, from x to x + 0.25. */
#define CHANGING(x) ((x) + (float)(int)(i & 1023) * 0x1p-12f)

/* F(k) to F(k + 3), and so on, written out. */
#define REPEAT4(F, k) F(k) F((k) + 1) F((k) + 2) F((k) + 3)
#define REPEAT8(F, k) REPEAT4(F, k) REPEAT4(F, (k) + 4)
#define REPEAT16(F, k) REPEAT8(F, k) REPEAT8(F, (k) + 8)
#define REPEAT64(F, k)                                                                             \
    REPEAT16(F, k) REPEAT16(F, (k) + 16) REPEAT16(F, (k) + 32) REPEAT16(F, (k) + 48)

/* Joins two words after expanding them, to choose a macro by a sweep's value. That value must
 * not be the name of a built-in, which some drivers define as a macro. */
#define JOIN_WORDS(a, b) a##b
#define JOIN(a, b) JOIN_WORDS(a, b)
