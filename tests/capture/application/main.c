#include "application.h"

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_int status;
const char *scene_argument;

const char ADD_SOURCE[] =
    "kernel void add(global const float *in, global float *out, float amount)\n"
    "{ out[get_global_id(0)] = in[get_global_id(0)] + amount; }\n";

void check(cl_int result, const char *call)
{
    if (result != CL_SUCCESS) {
        fprintf(stderr, "%s gives %d\n", call, result);
        exit(EXIT_FAILURE);
    }
}

cl_program from_source(const char *source)
{
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    must(status);
    return program;
}

cl_program build(const char *source, const char *options)
{
    cl_program program = from_source(source);
    must(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    return program;
}

cl_kernel kernel_of(cl_program program, const char *name)
{
    cl_int result = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &result);
    must(result);
    return kernel;
}

cl_kernel make_add(cl_program program, cl_mem in, cl_mem out, float amount)
{
    cl_kernel kernel = kernel_of(program, "add");
    set_memory(kernel, 0, in);
    set_memory(kernel, 1, out);
    SET(kernel, 2, float, amount);
    return kernel;
}

cl_mem ramp(size_t count, float first, cl_mem_flags flags)
{
    float *values = malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = first + (float)i / 4;
    cl_mem buffer = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, count * sizeof *values,
                                   values, &status);
    must(status);
    free(values);
    return buffer;
}

cl_mem part_of(cl_mem whole, size_t first, size_t count)
{
    const cl_buffer_region region = {first * sizeof(float), count * sizeof(float)};
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    must(status);
    return part;
}

void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory)
{
    must(clSetKernelArg(kernel, index, sizeof(cl_mem), &memory));
}

void launch(cl_kernel kernel, size_t global, size_t local)
{
    must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local ? &local : NULL, 0, NULL,
                                NULL));
}

void show(cl_mem buffer)
{
    size_t size = 0;
    must(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    unsigned char *bytes =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, size, 0, NULL, NULL, &status);
    must(status);
    unsigned hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + bytes[i];
    must(clEnqueueUnmapMemObject(queue, buffer, bytes, 0, NULL, NULL));
    must(clFinish(queue));
    printf("%08x\n", hash);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    cl_platform_id platforms[8];
    cl_uint count = 0;
    must(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && i < 8 && !device; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    if (!device)
        must(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    must(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    must(status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    must(status);
    scene_argument = argc > 2 ? argv[2] : "";

    const Scene *const tables[] = {argument_scenes, program_scenes, queue_scenes, result_scenes};
    for (size_t i = 0; argc > 1 && i < sizeof tables / sizeof(Scene *); i++)
        for (const Scene *scene = tables[i]; scene->name; scene++)
            if (strcmp(scene->name, argv[1]) == 0) {
                scene->play();
                return EXIT_SUCCESS;
            }
    fputs("usage: application SCENE [ARGUMENT]\n", stderr);
    return EXIT_FAILURE;
}
