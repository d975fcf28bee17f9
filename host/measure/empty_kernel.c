#include "measure/empty_kernel.h"

#include <string.h>

#include "opencl/kernel.h"
#include "opencl/memory.h"
#include "opencl/program.h"

/* Twice what llvmpipe allows. */
enum { LONG_LOOP = 1 << 17 };

/* The recurrence has no closed form that a compiler could put in the loop's place. */
static const char SOURCE[] =
    "kernel void clprobe_idle(global uint *result, uint count)\n"
    "{\n"
    "    if (count == 0 || get_global_id(0) + get_global_id(1) + get_global_id(2) != 0)\n"
    "        return;\n"
    "    uint x = 1;\n"
    "    for (uint i = 0; i < count; i++)\n"
    "        x = x * 3 + i;\n"
    "    *result = x;\n"
    "}\n";

struct EmptyKernel {
    const Runtime *runtime;
    cl_program program;
    cl_kernel kernel;
    Memory result;
};

EmptyKernel *empty_kernel_new(const Runtime *runtime, GError **error)
{
    EmptyKernel *empty = g_new(EmptyKernel, 1);
    *empty =
        (EmptyKernel){.runtime = runtime, .program = program_build(runtime, SOURCE, "", error)};
    if (empty->program && kernel_create(empty->program, "clprobe_idle", &empty->kernel, error) &&
        memory_create_buffer(runtime, sizeof(cl_uint), &empty->result, error) &&
        kernel_arg_set(empty->kernel, 0, sizeof(cl_mem), &empty->result.handle, error))
        return empty;
    empty_kernel_free(empty);
    return NULL;
}

void empty_kernel_free(EmptyKernel *empty)
{
    memory_release(&empty->result);
    kernel_release(empty->kernel);
    program_release(empty->program);
    g_free(empty);
}

static bool launch(const EmptyKernel *empty, const Range *range, cl_uint count, LaunchTimes *times,
                   GError **error)
{
    Range from_zero = *range;
    memset(from_zero.offset, 0, sizeof from_zero.offset);
    return kernel_arg_set(empty->kernel, 1, sizeof count, &count, error) &&
           runtime_launch(empty->runtime, empty->kernel, &from_zero, times, error);
}

bool empty_kernel_launch(const EmptyKernel *empty, const Range *range, LaunchTimes *times,
                         GError **error)
{
    return launch(empty, range, 0, times, error);
}

bool empty_kernel_try_long_loop(const EmptyKernel *empty, const Range *range, bool *whole,
                                GError **error)
{
    cl_uint expected = 1;
    g_autoptr(Block) found = block_new(sizeof expected);
    for (cl_uint i = 0; i < LONG_LOOP; i++)
        expected = expected * 3 + i;
    LaunchTimes times;
    const bool ran = launch(empty, range, LONG_LOOP, &times, error) &&
                     memory_read(empty->runtime, &empty->result, found, error);
    *whole = ran && memcmp(found->data, &expected, sizeof expected) == 0;
    return ran;
}
