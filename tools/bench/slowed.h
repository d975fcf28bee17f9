/* The bodies of slowed.cl and slowed-fixed.cl. tools/bench/gate writes the file that SLOWED_BY
 * names, which defines STEPS and ROUNDS. clprobe does not see a file that a macro names without an
 * extension, so to the gate another STEPS is the same probe on a slower driver. The sum settles, so
 * its result stays the same. */
#define QUOTED(path) #path
#define FILE_NAME(path) QUOTED(path)
#include FILE_NAME(SLOWED_BY)

#define WORK_chain(x) (x)
#define WORK_polynomial(x) ((((x * 0.3f + 0.2f) * x + 0.7f) * x + 0.1f) * x + 0.9f)
#define WORK_division(x) (3.0f / x)
#define WORK_root(x) sqrt(x)
#define WORK_sine(x) sin(x)
#define WORK_exponential(x) exp(x)
#define WORK_power(x) pow(x, 1.7f)
#define WORK_modulo(x) (float)(as_uint(x) % (1000 + zero))
#define WORK_hash(x) (float)((as_uint(x) * 2654435761u ^ as_uint(x) >> 15) >> 24)
#define WORK_gather(x) in[as_uint(x) & 4095]
#define WORK_vector(x) dot((float4)(x, x + 1, x + 2, x + 3), (float4)(x))
#define WORK_branch(x) (x > 1 ? log(x) + 1 : x * x)

#define JOINED(a, b) a##b
#define WORK(name, x) JOINED(WORK_, name)(x)

kernel void slowed(global const float *in, global float *out, uint trips, uint zero)
{
    const float first = in[(get_global_id(0) + COPY) & 4095];
    float sum = 0;
    for (uint i = trips * LENGTH * (STEPS + zero); i > 0; i--) {
        const float x = as_float(as_uint(first) ^ (i & zero));
        sum = sum * 0.5f + WORK(BODY, x);
    }
    out[get_global_id(0)] = sum;
}
