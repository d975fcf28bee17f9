#include "measure/idle.h"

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

struct Idle {
    const Runtime *runtime;
    cl_program program;
    cl_kernel kernel;
    Memory result;
};

Idle *idle_new(const Runtime *runtime, GError **error)
{
    Idle *idle = g_new(Idle, 1);
    *idle = (Idle){.runtime = runtime,
                   .program = program_build(runtime, SOURCE, "", error),
                   .result = {.bytes = sizeof(cl_uint)}};
    if (idle->program && kernel_create(idle->program, "clprobe_idle", &idle->kernel, error) &&
        memory_create(runtime, &idle->result, NULL, error) &&
        kernel_arg_set(idle->kernel, 0, sizeof(cl_mem), &idle->result.handle, error))
        return idle;
    idle_free(idle);
    return NULL;
}

void idle_free(Idle *idle)
{
    memory_release(&idle->result);
    kernel_release(idle->kernel);
    program_release(idle->program);
    g_free(idle);
}

static bool launch(const Idle *idle, const Range *range, cl_uint count, LaunchTimes *times,
                   GError **error)
{
    return kernel_arg_set(idle->kernel, 1, sizeof count, &count, error) &&
           runtime_launch(idle->runtime, idle->kernel, range, times, error);
}

bool idle_launch(const Idle *idle, const Range *range, LaunchTimes *times, GError **error)
{
    return launch(idle, range, 0, times, error);
}

bool idle_try_long_loop(const Idle *idle, const Range *range, bool *whole, GError **error)
{
    cl_uint expected = 1, found = 0;
    for (cl_uint i = 0; i < LONG_LOOP; i++)
        expected = expected * 3 + i;
    LaunchTimes times;
    const bool ran = launch(idle, range, LONG_LOOP, &times, error) &&
                     memory_read(idle->runtime, &idle->result, &found, error);
    *whole = found == expected;
    return ran;
}
