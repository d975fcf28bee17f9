/* What most probes share. */

#define DEFAULT_ARGS global const float *in, global float *out, uint trips, uint zero

/* The work-item's n-th input value, in [0.5, 1.5). */
#define INPUT(n) in[(get_global_id(0) + (n)) & 4095]

/* 0, but the compiler must assume that it changes with the counter i. */
#define UNKNOWN (i & zero)

/* The float x, which the compiler must assume to change in the same way. */
#define VARYING(x) as_float(as_uint(x) ^ UNKNOWN)
