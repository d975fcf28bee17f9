/* Scenes whose results may rightly differ from one run to the next. They print nothing. */
#include "application.h"

enum { ITEMS = 4096 };

#define COMMON                                                                                     \
    "#define I get_global_id(0)\n"                                                                 \
    "#define KERNEL(name) kernel void name(global const float *in, global int *count, global "     \
    "float *out)\n"

static void launch_each(const char *source)
{
    cl_kernel kernels[8];
    cl_uint count = 0;
    must(clCreateKernelsInProgram(build(source, ""), 8, kernels, &count));
    for (cl_uint i = 0; i < count; i++) {
        set_memory(kernels[i], 0, ramp(ITEMS, 1, 0));
        set_memory(
            kernels[i], 1,
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16 * sizeof(int), (int[16]){0}, NULL));
        set_memory(kernels[i], 2,
                   clCreateBuffer(context, 0, (size_t)2 * ITEMS * sizeof(float), NULL, NULL));
        launch(kernels[i], ITEMS, 64);
    }
    must(clFinish(queue));
}

static void atomics(void)
{
    launch_each(
        COMMON
        "KERNEL(compact) { if (I % 4 == 0) out[atomic_inc(count)] = in[I] * 2; }\n"
        "KERNEL(shifted) { local float t[64]; t[I % 64] = in[I]; barrier(CLK_LOCAL_MEM_FENCE);\n"
        " out[I] = t[(I + 1) % 64]; }\n"
        "KERNEL(histogram) { atomic_add(count + I % 16, 3); }\n"
        "#ifdef __BROKEN\n#undef atomic_max\n#define atomic_max atomic_xchg\n#endif\n"
        "KERNEL(highest) { atomic_max(count + I % 16, I * 7919 % 4099); }\n"
        "KERNEL(capped) { int at = atomic_inc(count); if (at < 1000) out[at] = in[I]; }\n");
}

static void races(void)
{
    launch_each(COMMON "KERNEL(last_wins) { out[0] = I; out[1 + I] = in[I] * 5; }\n"
                       "KERNEL(lost_updates) { ((volatile global int *)count)[I % 16] += 1; }\n");
}

static void odd_buffers(void)
{
    launch_each(
        COMMON
        "KERNEL(unchanged) { if (in[I] < 0) out[I] = 1; }\n"
        "typedef struct { char tag; float value; } Pair;\n"
        "kernel void pairs(global const float *in, global int *count, global Pair *out)\n"
        "{ Pair pair; pair.tag = I; pair.value = sqrt(in[I]) * 1.0f; out[I] = pair; }\n"
        "kernel void cast(global const float *in, global int *count, global uchar *out)\n"
        "{ ((global float *)out)[I] = sqrt(in[I]) * 1.0f; }\n"
        "kernel void pixels(global const float *in, global int *count, global uchar4 *out)\n"
        "{ out[I] = (uchar4)(I | 1, I * 7, I * 13, 200); }\n"
        "kernel void channels(global const float *in, global int *count, global uchar *out)\n"
        "{ vstore4((uchar4)(I | 1, I * 7, I * 13, 200), I, out); }\n");
}

const Scene result_scenes[] = {
    {"atomics", atomics}, {"races", races}, {"odd-buffers", odd_buffers}, {NULL, NULL}};
