/* Scenes whose results may rightly differ from one run to the next. They print nothing. */
#include "application.h"

enum { ITEMS = 4096 };

static const char SOURCE[] =
    "#define I get_global_id(0)\n"
    "#define KERNEL(name) kernel void name(global const float *in, global int *count, global float "
    "*out)\n"
    "KERNEL(compact) { if (I % 3 == 0) out[atomic_inc(count)] = in[I] * 2; }\n"
    "KERNEL(last_wins) { out[0] = in[I]; out[1 + I] = in[I] * 3; }\n"
    "KERNEL(histogram) { atomic_inc(count + I % 16); }\n"
    "KERNEL(lost_updates) { ((volatile global int *)count)[I % 16] += 1; }\n"
    "KERNEL(unchanged) { if (in[I] < 0) out[I] = 1; }\n"
    "typedef struct { char tag; float value; } Pair;\n"
    "kernel void pairs(global const float *in, global int *count, global Pair *out)\n"
    "{ Pair pair; pair.tag = I; pair.value = sin(in[I]); out[I] = pair; }\n";

static void unordered(void)
{
    static const char *const names[] = {"compact",      "last_wins", "histogram",
                                        "lost_updates", "unchanged", "pairs"};
    cl_program program = build(SOURCE, "");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        cl_kernel kernel = kernel_of(program, names[i]);
        set_memory(kernel, 0, ramp(ITEMS, 1, 0));
        set_memory(
            kernel, 1,
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16 * sizeof(int), (int[16]){0}, NULL));
        set_memory(kernel, 2,
                   clCreateBuffer(context, 0, (size_t)2 * ITEMS * sizeof(float), NULL, NULL));
        launch(kernel, ITEMS, 64);
    }
    must(clFinish(queue));
}

const Scene result_scenes[] = {{"unordered", unordered}, {NULL, NULL}};
