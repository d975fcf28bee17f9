/* What most probes share. */

#define DEFAULT_ARGS global const float *in, global float *out, uint trips, uint zero

/* The work-item's n-th input value. */
#define INPUT(n) in[(get_global_id(0) + (n)) & 4095]

/* x itself, but the compiler must assume that it changes with the counter i. */
#define VARYING(x) as_float(as_uint(x) ^ (i & zero))
