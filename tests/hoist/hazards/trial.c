#include "trial.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static const char *log_path;

Arguments arguments_new(GRand *random, bool overlaps)
{
    static const cl_uint indices[] = {0, 1, 5, 7, 8, 15, 16, 100000, G_MAXUINT32};
    static const cl_uint divisors[] = {0, 0, 1, 2, 3, 7, 1000, 0x80000000, G_MAXUINT32};
    Arguments arguments = {.n = g_rand_int_range(random, -1, MOST_TRIPS + 1),
                           .m = g_rand_int_range(random, -1, MOST_TRIPS + 1),
                           .k = indices[g_rand_int_range(random, 0, G_N_ELEMENTS(indices))],
                           .d = divisors[g_rand_int_range(random, 0, G_N_ELEMENTS(divisors))],
                           .x = (cl_float)g_rand_double(random),
                           .overlaps = overlaps};
    for (int i = 0; i < INPUTS; i++)
        arguments.in[i] = g_rand_int(random) >> g_rand_int_range(random, 0, 32);
    for (int i = 0; i < 3 * ITEMS * SLICE; i++)
        arguments.written[i % 3][i / 3] = g_rand_int(random);
    return arguments;
}

static void check(cl_int status, const char *call)
{
    if (status != CL_SUCCESS) {
        g_printerr("%s failed with %d\n", call, status);
        exit(2);
    }
}

void trial_begin(const char *log)
{
    log_path = log;
    g_setenv("OCLGRIND_LOG", log, TRUE);
    g_setenv("OCLGRIND_DATA_RACES", "1", TRUE);
    g_setenv("OCLGRIND_UNIFORM_WRITES", "1", TRUE);
    g_setenv("OCLGRIND_MAX_ERRORS", "1000000000", TRUE);
    g_setenv("OCLGRIND_NUM_THREADS", "1", TRUE);
    cl_platform_id platform = NULL;
    char name[64] = "";
    cl_int status = clGetPlatformIDs(1, &platform, NULL);
    check(status, "clGetPlatformIDs");
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    check(g_str_equal(name, "Oclgrind") ? CL_SUCCESS : CL_INVALID_PLATFORM, "finding Oclgrind");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs");
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
}

cl_program trial_build(const char *source, const char *options)
{
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "clCreateProgramWithSource");
    /* An optimiser would delete a bad load whose value is not used. */
    g_autofree char *all = g_strconcat("-cl-opt-disable -w ", options, NULL);
    status = clBuildProgram(program, 1, &device, all, NULL, NULL);
    if (status != CL_SUCCESS) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        g_printerr("%s\n", log);
    }
    check(status, "clBuildProgram");
    return program;
}

static gint64 log_size(void)
{
    GStatBuf status;
    return g_stat(log_path, &status) == 0 ? status.st_size : 0;
}

static cl_mem buffer_of(void *bytes, size_t size)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, bytes, &status);
    check(status, "clCreateBuffer");
    return buffer;
}

bool trial_run(cl_program program, const char *name, Arguments *arguments)
{
    const gint64 before = log_size();
    const size_t size = sizeof arguments->written[0], items = ITEMS;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "clCreateKernel");
    cl_mem buffers[] = {
        buffer_of(arguments->in, sizeof arguments->in), buffer_of(arguments->written[0], size),
        buffer_of(arguments->written[1], size), buffer_of(arguments->written[2], size)};
    const void *scalars[] = {&arguments->n, &arguments->m, &arguments->k, &arguments->d,
                             &arguments->x};
    for (cl_uint i = 0; i < 4; i++)
        check(clSetKernelArg(kernel, i, sizeof(cl_mem),
                             &buffers[i == 2 && arguments->overlaps ? 1 : i]),
              "clSetKernelArg");
    for (cl_uint i = 0; i < 5; i++)
        check(clSetKernelArg(kernel, 4 + i, sizeof(cl_uint), scalars[i]), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    for (int i = 1; i < 4; i++)
        check(clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, size, arguments->written[i - 1], 0,
                                  NULL, NULL),
              "clEnqueueReadBuffer");
    for (int i = 0; i < 4; i++)
        clReleaseMemObject(buffers[i]);
    clReleaseKernel(kernel);
    return log_size() == before;
}
