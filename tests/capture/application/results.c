/* Scenes whose results may rightly differ from one run to the next. They print nothing. */
#include "application.h"

enum { ITEMS = 4096 };

#define COMMON                                                                                     \
    "#define I get_global_id(0)\n"                                                                 \
    "#define KERNEL(name) kernel void name(global const float *in, global int *count, global "     \
    "float *out)\n"

static void launch_each(const char *source, const char *options)
{
    cl_kernel kernels[16];
    cl_uint count = 0;
    must(clCreateKernelsInProgram(build(source, options), 16, kernels, &count));
    for (cl_uint i = 0; i < count; i++) {
        set_memory(kernels[i], 0, ramp(ITEMS, 1, 0));
        set_memory(
            kernels[i], 1,
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16 * sizeof(int), (int[16]){}, NULL));
        set_memory(
            kernels[i], 2,
            ramp((size_t)2 * ITEMS, -1e30f, 0)); /* as memory that was never written may be */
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
        "KERNEL(capped) { int at = atomic_inc(count); if (at < 1000) out[at] = in[I]; }\n"
        "KERNEL(listed) { int at = atomic_inc(count);\n"
        " out[2 * at] = in[I]; out[2 * at + 1] = as_float((int)I + 1); }\n"
        "KERNEL(counted) { int at = atomic_inc(count); if (at < 1000) out[at] = in[I];\n"
        " if (I == 0) out[1000] = 5; }\n"
        "kernel void points(global const float *in, global int *count, global int2 *out)\n"
        "{ out[atomic_inc(count)] = (int2)(I, 5000 + I); }\n",
        "-cl-std=CL1.1");
}

static void races(void)
{
    launch_each(
        COMMON
        "KERNEL(last_wins) { out[0] = I; out[1 + I] = in[I] * 5; }\n"
        "KERNEL(lost_updates) { ((volatile global int *)count)[I % 16] += 1; }\n"
        "KERNEL(stale) { local volatile float t[64]; float old = t[I % 64];\n"
        " barrier(CLK_LOCAL_MEM_FENCE); t[I % 64] = in[I]; out[I] = I / 64 == 9 ? old : 1; }\n",
        "");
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
        "{ vstore4((uchar4)(I | 1, I * 7, I * 13, 200), I, out); }\n"
        "kernel void doubles(global const float *in, global int *count, global double *out)\n"
        "{ out[I] = I % 2 ? in[I] : as_double((long)I + 1); }\n"
        "KERNEL(tagged) { out[2 * I] = in[I]; out[2 * I + 1] = as_float((int)I + 1); }\n",
        "");
}

/* Parts of the reals' buffer hold other types. */
static void arena(void)
{
    cl_kernel kernel = kernel_of(
        build(COMMON
              "kernel void arena(global float *all, global int *part, global uchar4 *pixels)\n"
              "{ all[I] = I % 2 ? I : as_float((int)I + 1); part[I] = 0x3f800000 + I;\n"
              "  pixels[I] = (uchar4)(2, I, 3, 70); }\n",
              ""),
        "arena");
    cl_mem all = ramp((size_t)3 * ITEMS, 1, 0);
    set_memory(kernel, 0, all);
    for (cl_uint i = 1; i <= 2; i++)
        set_memory(kernel, i, part_of(all, (size_t)i * ITEMS, ITEMS));
    launch(kernel, ITEMS, 64);
    must(clFinish(queue));
}

/* One buffer is read as reals and written as integers. */
static void in_place(void)
{
    cl_kernel kernel =
        kernel_of(build(COMMON "kernel void convert(global const float *in, global int *out)\n"
                               "{ out[I] = 0x3f800000 + (int)in[I]; }\n",
                        NULL),
                  "convert");
    cl_mem both = ramp(ITEMS, 1, 0);
    set_memory(kernel, 0, both);
    set_memory(kernel, 1, both);
    launch(kernel, ITEMS, 64);
    must(clFinish(queue));
}

const Scene result_scenes[] = {
    {"atomics", atomics},         {"races", races}, {"arena", arena}, {"in-place", in_place},
    {"odd-buffers", odd_buffers}, {NULL, NULL}};
