#include "opencl/program.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "opencl/status.h"

char *program_log(const Runtime *runtime, cl_program program)
{
    size_t size = 0;
    if (!program || clGetProgramBuildInfo(program, runtime->device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                          &size) != CL_SUCCESS)
        size = 0;
    g_autofree char *log = g_malloc0(size + 1);
    if (size > 0)
        clGetProgramBuildInfo(program, runtime->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return g_strstrip(g_utf8_make_valid(log, -1));
}

/* Returns the program, or releases it and explains. */
static cl_program outcome(const Runtime *runtime, cl_program program, cl_int status,
                          const char *call, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (cl_succeeded(status, call, &problem))
        return program;
    g_autofree char *log = program_log(runtime, program);
    fail_with_log(error, (ErrorCode)problem->code, problem->message, log);
    program_release(program);
    return NULL;
}

/* Asks for the kernels' argument types and, where there is a way, for registers and spills. */
static char *with_reports(const Runtime *runtime, const char *options)
{
    const bool verbose = runtime_has_extension(runtime, "cl_nv_compiler_options");
    return g_strchomp(
        g_strconcat("-cl-kernel-arg-info ", verbose ? "-cl-nv-verbose " : "", options, NULL));
}

static cl_program from_source(const Runtime *runtime, const char *source, const char *options,
                              bool whole, GError **error)
{
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(runtime->context, 1, &source, NULL, &status);
    if (!cl_succeeded(status, "clCreateProgramWithSource", error))
        return NULL;
    g_autofree char *all = with_reports(runtime, options);
    status = whole ? clBuildProgram(program, 1, &runtime->device, all, NULL, NULL)
                   : clCompileProgram(program, 1, &runtime->device, all, 0, NULL, NULL, NULL, NULL);
    return outcome(runtime, program, status, whole ? "clBuildProgram" : "clCompileProgram", error);
}

cl_program program_build(const Runtime *runtime, const char *source, const char *options,
                         GError **error)
{
    return from_source(runtime, source, options, true, error);
}

char *program_link_options(const char *options)
{
    static const char *const known[] = {"-cl-denorms-are-zero",          "-cl-no-signed-zeros",
                                        "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
                                        "-cl-fast-relaxed-math",         NULL};
    g_auto(GStrv) words = text_words(options, " ");
    GString *kept = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (g_strv_contains(known, *word))
            g_string_append_printf(kept, "%s%s", kept->len ? " " : "", *word);
    return g_string_free(kept, FALSE);
}

cl_program program_link(const Runtime *runtime, const char *const *sources, const char *options,
                        GError **error)
{
    if (!runtime->has_linker) {
        fail(error, ERROR_UNSUPPORTED, "the device has no linker");
        return NULL;
    }
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)program_release);
    for (; *sources; sources++) {
        cl_program unit = from_source(runtime, *sources, options, false, error);
        if (!unit)
            return NULL;
        g_ptr_array_add(units, unit);
    }
    cl_int status = CL_SUCCESS;
    g_autofree char *linking = program_link_options(options);
    const cl_program *inputs = (const cl_program *)units->pdata;
    cl_program program = clLinkProgram(runtime->context, 1, &runtime->device, linking, units->len,
                                       inputs, NULL, NULL, &status);
    /* PoCL refuses them, and goes by what the units were compiled with. */
    if (status == CL_INVALID_LINKER_OPTIONS) {
        program_release(program);
        program = clLinkProgram(runtime->context, 1, &runtime->device, "", units->len, inputs, NULL,
                                NULL, &status);
    }
    return outcome(runtime, program, status, "clLinkProgram", error);
}

cl_program program_load(const Runtime *runtime, GBytes *binary, const char *options, GError **error)
{
    size_t size = 0;
    const unsigned char *bytes = g_bytes_get_data(binary, &size);
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithBinary(runtime->context, 1, &runtime->device, &size,
                                                   &bytes, NULL, &status);
    if (!cl_succeeded(status, "clCreateProgramWithBinary", error))
        return NULL;
    g_autofree char *all = with_reports(runtime, options);
    status = clBuildProgram(program, 1, &runtime->device, all, NULL, NULL);
    return outcome(runtime, program, status, "clBuildProgram", error);
}

GBytes *program_binary(cl_program program, GError **error)
{
    size_t size = 0;
    cl_int status = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    if (!cl_succeeded(status, "clGetProgramInfo", error))
        return NULL;
    if (size == 0) {
        fail(error, ERROR_UNSUPPORTED, "the driver offers no program binary");
        return NULL;
    }
    g_autofree unsigned char *bytes = g_malloc0(size);
    status = clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL);
    return cl_succeeded(status, "clGetProgramInfo", error)
               ? g_bytes_new_take(g_steal_pointer(&bytes), size)
               : NULL;
}

GStrv program_kernel_names(cl_program program, GError **error)
{
    size_t size = 0;
    cl_int status = clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    g_autofree char *names = g_malloc0(size + 1);
    if (status == CL_SUCCESS && size > 0)
        status = clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    return cl_succeeded(status, "clGetProgramInfo", error) ? text_words(names, ";") : NULL;
}

cl_program program_retain(cl_program program)
{
    clRetainProgram(program);
    return program;
}

void program_release(cl_program program)
{
    if (program)
        clReleaseProgram(program);
}
