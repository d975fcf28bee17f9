#include "worker/read.h"

#include "base/error.h"
#include "base/text.h"
#include "launch/json.h"
#include "opencl/platforms.h"
#include "opencl/program.h"
#include "run/fields.h"

static GBytes *build_binary(const void *runtime, const char *source, const char *options,
                            GError **error)
{
    cl_program program = program_build(runtime, source, options, error);
    GBytes *binary = program ? program_binary(program, error) : NULL;
    program_release(program);
    return binary;
}

/* NVIDIA's driver hands out PTX, ROCm its final ELF file, and Intel's GPU driver what ocloc makes.
 * The binaries of CPU drivers and of Mesa are compiled further. */
CodeCompiler *read_open(const Runtime *runtime)
{
    if (runtime_has_extension(runtime, "cl_nv_compiler_options"))
        return code_compiler_of_driver("nvidia", build_binary, runtime);
    g_autofree char *vendor = device_compiler_vendor(runtime->device);
    return runtime->type == DEVICE_GPU && !g_str_equal(vendor, "nvidia")
               ? code_compiler_of_driver(vendor, build_binary, runtime)
               : NULL;
}

/* The launch as the driver saw it. A merged program is then disassembled once for all its probes.
 */
static Launch *as_compiled(const Build *build)
{
    Launch *launch = launch_copy(build->launch);
    if (!build->share.program)
        return launch;
    text_take(&launch->defines, g_strdup(""));
    for (guint i = 0; i < launch->count; i++) {
        variant_set_source(&launch->variants[i], g_ref_string_acquire(build->share.source));
        text_take(&launch->variants[i].kernel, build_kernel_name(build, i));
    }
    return launch;
}

static GPtrArray *binaries_of(const Build *build, GError **error)
{
    g_autoptr(GPtrArray) binaries = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < build->launch->count; i++) {
        GBytes *binary = i > 0 && build->programs[i] == build->programs[i - 1]
                             ? g_bytes_ref(binaries->pdata[i - 1])
                             : program_binary(build->programs[i], error);
        if (!binary)
            return NULL;
        g_ptr_array_add(binaries, binary);
    }
    return g_steal_pointer(&binaries);
}

void read_ahead(CodeCompiler *compiler, const Build *build)
{
    g_autoptr(GPtrArray) binaries = binaries_of(build, NULL);
    g_autoptr(Launch) compiled = as_compiled(build);
    if (binaries)
        code_read_ahead(compiler, compiled, (GBytes *const *)binaries->pdata);
}

bool read_launch(CodeCompiler *compiler, Launch *launch, const Build *build, Cell *cell,
                 GError **error)
{
    if (!build)
        return code_inspect(compiler, launch, NULL, cell, error);
    g_autoptr(GPtrArray) binaries = binaries_of(build, error);
    if (!binaries)
        return false;
    g_autoptr(Launch) compiled = as_compiled(build);
    if (!code_inspect(compiler, compiled, (GBytes *const *)binaries->pdata, cell, error))
        return false;
    for (guint i = 0; i < build->launch->count; i++)
        text_take(&cell->variants[i].kernel, g_strdup(build->launch->variants[i].kernel));
    return true;
}

json_t *read_every_kernel(CodeCompiler *compiler, Launch *launch, Cell *cell, GError **error)
{
    g_auto(GStrv) kernels = code_kernels(compiler, launch, error);
    if (kernels && !kernels[0])
        fail(error, ERROR_UNSUPPORTED, "this compiler finds no kernel in the file");
    if (!kernels || !kernels[0])
        return NULL;
    const char *const *names = (const char *const *)kernels;
    const bool is_pair = g_strv_contains(names, launch->variants[ROLE_PLAIN].kernel) &&
                         g_strv_contains(names, launch->variants[ROLE_HAND].kernel);
    if (is_pair && !code_inspect(compiler, launch, NULL, cell, error))
        return NULL;
    g_autoptr(json_t) others = json_array();
    for (; !is_pair && *names; names++) {
        g_autoptr(Launch) alone = launch_copy(launch);
        launch_choose_kernel(alone, *names);
        g_autoptr(Cell) own = cell_new(alone->name, cell->options, cell->shape, EVIDENCE_CODE);
        if (!code_inspect(compiler, alone, NULL, own, error))
            return NULL;
        json_array_append_new(others, schema_write(&cell_schema, own));
    }
    return json_pack("{s:o,s:O}", "cell", schema_write(&cell_schema, cell), "others", others);
}
