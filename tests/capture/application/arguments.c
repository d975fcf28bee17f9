/* Scenes with each kind of argument. */
#include "application.h"

/* Three launches of one shape, one of another, and one that the driver refuses. */
static void plain(void)
{
    cl_mem in = ramp(COUNT, 1, 0), out = ramp(COUNT, 0, 0);
    cl_kernel kernel = make_add(build(ADD_SOURCE, ""), in, out, 0);
    printf("%d\n", clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, &(size_t){100},
                                          0, NULL, NULL));
    for (int i = 1; i <= 3; i++) {
        SET(kernel, 2, float, 0.1f * (float)i);
        launch(kernel, COUNT, 0);
    }
    launch(kernel, COUNT / 2, 0);
    show(out);
}

typedef struct {
    cl_char tag;
    cl_float4 scale;
    cl_int steps[2];
} Settings;

static void values(void)
{
    cl_kernel kernel = kernel_of(
        build("typedef float real;\n"
              "typedef struct { char tag; float4 scale; int steps[2]; } Settings;\n"
              "kernel void values(global real *out, Settings s, int3 v, ulong big, float odd,\n"
              "                   global int *none, local real *shared, constant float *table)\n"
              "{ size_t i = get_local_id(0);\n"
              "  shared[i] = s.tag + s.scale.w + s.steps[1] + v.z + big % 7 + as_uint(odd) % 5;\n"
              "  barrier(CLK_LOCAL_MEM_FENCE);\n"
              "  out[get_global_id(0) + 32 * get_global_id(1)] = shared[7 - i] + !none + table[i]; "
              "}\n",
              "-D UNUSED=1"),
        "values");
    cl_mem out = ramp(COUNT, 0, 0);
    set_memory(kernel, 0, out);
    SET(kernel, 1, Settings, -3, {{1, 2, 3, 0.1f}}, {4, 5});
    SET(kernel, 2, cl_int3, {7, 8, -9});
    SET(kernel, 3, cl_ulong, CL_ULONG_MAX);
    SET(kernel, 4, cl_uint, 0x7fc01234);
    set_memory(kernel, 5, NULL);
    must(clSetKernelArg(kernel, 6, 8 * sizeof(float), NULL));
    set_memory(kernel, 7, ramp(8, 2, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
    must(clEnqueueNDRangeKernel(queue, kernel, 2, (size_t[]){8, 1}, (size_t[]){16, 4},
                                (size_t[]){8, 1}, 0, NULL, NULL));
    show(out);
}

static void aliases(void)
{
    cl_program program = build(ADD_SOURCE, "");
    cl_mem whole = ramp(4096, 0, 0);
    launch(make_add(program, whole, whole, 1), COUNT, 0);
    launch(make_add(program, part_of(whole, 1024, 2048), part_of(whole, 2048, 2048), 2), 128, 0);
    launch(make_add(program, part_of(whole, 0, 1024), part_of(whole, 1024, 1024), 3), 64, 0);
    show(whole);
}

/* Only a launch that is not kept overlaps. */
static void late_alias(void)
{
    cl_mem in = ramp(COUNT, 1, 0), out = ramp(COUNT, 0, 0);
    cl_kernel kernel = make_add(build(ADD_SOURCE, ""), in, out, 1);
    launch(kernel, COUNT, 0);
    set_memory(kernel, 0, out);
    launch(kernel, COUNT, 0);
    show(out);
}

/* The first two launches change nothing. */
static void warm_up(void)
{
    cl_mem buffer = ramp(COUNT, 0, 0);
    cl_program program = build(ADD_SOURCE, "");
    for (int i = 0; i < 4; i++)
        launch(make_add(program, buffer, buffer, i < 2 ? 0 : (float)i), COUNT, 0);
    show(buffer);
}

static cl_mem image(cl_image_desc layout, cl_image_format format, cl_mem_flags flags)
{
    static unsigned char pixels[1 << 16];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (unsigned char)(i * 7 % 61);
    cl_mem made =
        clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &format, &layout, pixels, &status);
    must(status);
    return made;
}

static void images(void)
{
    cl_kernel kernel = kernel_of(
        build("kernel void blend(read_only image2d_t a, read_only image2d_array_t b, sampler_t s,\n"
              "                  write_only image2d_t c, global float4 *out, image1d_buffer_t d)\n"
              "{ int x = get_global_id(0);\n"
              "  out[x] = read_imagef(a, s, (float2)(x / 8.0f + 0.03f, 0.4f)) +\n"
              "           read_imagef(b, (int4)(x % 4, 1, 2, 0)) + read_imagef(d, x);\n"
              "  write_imagef(c, (int2)(x, 1), out[x] / 2); }\n",
              ""),
        "blend");
    const cl_image_desc flat = {CL_MEM_OBJECT_IMAGE2D, 16, 4, .image_row_pitch = 128};
    cl_mem out = ramp(64, 0, 0);
    set_memory(kernel, 0,
               image(flat, (cl_image_format){CL_BGRA, CL_UNORM_INT8}, CL_MEM_HOST_NO_ACCESS));
    set_memory(kernel, 1,
               image((cl_image_desc){CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, 2, .image_array_size = 3},
                     (cl_image_format){CL_RGBA, CL_FLOAT}, 0));
    SET(kernel, 2, cl_sampler,
        clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL));
    set_memory(kernel, 3, image(flat, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, 0));
    set_memory(kernel, 4, out);
    const cl_image_desc line = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 16,
                                .buffer = ramp(COUNT, 3, CL_MEM_HOST_NO_ACCESS)};
    set_memory(kernel, 5,
               clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, &line, NULL, NULL));
    launch(kernel, 16, 0);
    show(out);
}

static void svm(void)
{
    cl_program program =
        build("kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }\n"
              "kernel void back(global int *x) { x[0] = x[-1]; }\n"
              "kernel void follow(global ulong *p) { **(global int *global *)p = 5; }\n",
              "");
    int *numbers = clSVMAlloc(context, CL_MEM_READ_WRITE, COUNT * sizeof *numbers, 0);
    int **pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof *pointer, 0);
    must(clEnqueueSVMMemFill(queue, numbers, &(int){21}, sizeof(int), COUNT * sizeof *numbers, 0,
                             NULL, NULL));
    must(clEnqueueSVMMemcpy(queue, CL_TRUE, pointer, &numbers, sizeof numbers, 0, NULL, NULL));
    cl_kernel twice = kernel_of(program, "twice"), follow = kernel_of(program, "follow");
    must(clSetKernelArgSVMPointer(twice, 0, numbers));
    must(clSetKernelArgSVMPointer(follow, 0, pointer));
    launch(twice, COUNT, 0);
    launch(follow, 1, 0);
    cl_kernel back = kernel_of(program, "back");
    must(clSetKernelArgSVMPointer(back, 0, numbers + 32));
    launch(back, 1, 0);
    int first[2];
    must(clEnqueueSVMMemcpy(queue, CL_TRUE, first, numbers, sizeof first, 0, NULL, NULL));
    printf("%d %d\n", first[0], first[1]);
}

/* Two buffers that together have as many MiB as the argument says. */
static void large(void)
{
    const size_t count = strtoul(scene_argument, NULL, 10) << 17;
    cl_mem buffers[2];
    for (int i = 0; i < 2; i++) {
        buffers[i] = clCreateBuffer(context, 0, count * sizeof(float), NULL, &status);
        must(status);
    }
    cl_kernel fill =
        kernel_of(build("kernel void fill(global float *x)\n"
                        "{ uint i = get_global_id(0); x[i] = i * 2654435761u >> 20; }\n",
                        ""),
                  "fill");
    set_memory(fill, 0, buffers[0]);
    launch(fill, count, 64);
    launch(make_add(build(ADD_SOURCE, ""), buffers[0], buffers[1], 1), count, 64);
    show(buffers[1]);
}

const Scene argument_scenes[] = {
    {"plain", plain},     {"values", values}, {"aliases", aliases}, {"late-alias", late_alias},
    {"warm-up", warm_up}, {"images", images}, {"svm", svm},         {"large", large},
    {NULL, NULL},
};
