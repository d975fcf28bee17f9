#include "measure/build.h"

#include "base/error.h"
#include "measure/signature.h"
#include "opencl/kernel.h"
#include "opencl/program.h"
#include "probe/merge.h"

static bool check_requirements(const Runtime *runtime, const Probe *probe, GError **error)
{
    for (char **extension = probe->requires; *extension; extension++)
        if (!runtime_has_extension(runtime, *extension))
            return fail(error, ERROR_UNSUPPORTED, "the device lacks %s", *extension);
    for (guint i = 0; i < probe->args->len && !runtime->has_images; i++) {
        const ArgKind kind = ((const Arg *)probe->args->pdata[i])->kind;
        if (kind == ARG_IMAGE || kind == ARG_SAMPLER)
            return fail(error, ERROR_UNSUPPORTED, "the device has no images");
    }
    return true;
}

static cl_program keep(Build *build, cl_program program)
{
    if (program)
        g_ptr_array_add(build->owned_programs, program);
    return program;
}

static cl_program make_program(Build *build, const Recipe *recipe, const char *options,
                               GError **error)
{
    g_autofree char *source = probe_source(build->probe);
    if (recipe->mode == BUILD_LINKED) {
        g_auto(GStrv) units = g_new0(char *, recipe->units + 1);
        for (unsigned i = 0; i < recipe->units; i++)
            units[i] = g_strdup_printf("#define CLPROBE_UNIT %u\n%s", i + 1, source);
        return keep(build,
                    program_link(build->runtime, (const char *const *)units, options, error));
    }
    cl_program program = keep(build, program_build(build->runtime, source, options, error));
    if (!program || recipe->mode != BUILD_BINARY)
        return program;
    g_autoptr(GBytes) binary = program_binary(program, error);
    return binary ? keep(build, program_load(build->runtime, binary, options, error)) : NULL;
}

static bool same_program(const Recipe *a, const Recipe *b)
{
    const bool from_source = (a->mode == BUILD_SOURCE || a->mode == BUILD_FIRST_LAUNCH) &&
                             (b->mode == BUILD_SOURCE || b->mode == BUILD_FIRST_LAUNCH);
    return (from_source || a->mode == b->mode) && a->units == b->units &&
           g_str_equal(a->options, b->options);
}

static bool build_unlaunched(Build *build, Role role, const char *options, GError **error)
{
    const Recipe *recipe = &build->probe->recipes[role];
    const int shapes = build->probe->dimensions ? 1 : 2;
    build->unlaunched[role] = g_ptr_array_new_with_free_func((GDestroyNotify)kernel_release);
    for (int i = 0; i < shapes * FIRST_ROUNDS; i++) {
        cl_program program = make_program(build, recipe, options, error);
        cl_kernel kernel = NULL;
        if (!program || !kernel_create(program, recipe->kernel, &kernel, error))
            return false;
        g_ptr_array_add(build->unlaunched[role], kernel);
    }
    return true;
}

static bool build_variant(Build *build, Role role, const char *run_options, const Share *share,
                          GError **error)
{
    const Probe *probe = build->probe;
    const Recipe *recipe = &probe->recipes[role];
    g_autofree char *options = probe_build_options(probe, role, run_options);
    g_autofree char *name =
        share ? merged_name(share->place, recipe->kernel) : g_strdup(recipe->kernel);
    cl_program *program = &build->programs[role];
    if (share)
        *program = keep(build, program_retain(share->program));
    for (Role other = 0; other < role && !*program; other++)
        if (same_program(recipe, &probe->recipes[other]))
            *program = build->programs[other];
    if (!*program && !(*program = make_program(build, recipe, options, error)))
        return false;
    if (!kernel_create(*program, name, &build->kernels[role], error))
        return false;

    if (!build->kernels[role]) {
        g_autofree char *names = program_kernel_names(*program);
        return !recipe->required || probe_lacks_kernel(probe, role, names, error);
    }
    build->roles = role + 1;
    return signature_check(probe, recipe->kernel, build->kernels[role], error) &&
           (recipe->mode != BUILD_FIRST_LAUNCH || build_unlaunched(build, role, options, error));
}

cl_program build_merged(const Runtime *runtime, const GPtrArray *probes, const char *options,
                        GError **error)
{
    for (guint i = 0; i < probes->len; i++)
        if (!check_requirements(runtime, probes->pdata[i], error))
            return NULL;
    g_autofree char *source = merge_sources(probes);
    g_autofree char *all = probe_build_options(probes->pdata[0], ROLE_PLAIN, options);
    return program_build(runtime, source, all, error);
}

static Build *build_from(const Runtime *runtime, const Probe *probe, const char *options,
                         const Share *share, GError **error)
{
    g_autoptr(Build) build = g_new(Build, 1);
    *build =
        (Build){.runtime = runtime,
                .probe = probe,
                .owned_programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_release)};
    if (!check_requirements(runtime, probe, error))
        return NULL;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!build_variant(build, role, options, share, error))
            return NULL;
    return g_steal_pointer(&build);
}

Build *build_probe(const Runtime *runtime, const Probe *probe, const char *options,
                   const Share *share, GError **error)
{
    /* Messages come from a build of its own, in which the names are the user's. */
    Build *build = share ? build_from(runtime, probe, options, share, NULL) : NULL;
    return build ? build : build_from(runtime, probe, options, NULL, error);
}

void build_free(Build *build)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        kernel_release(build->kernels[role]);
        g_clear_pointer(&build->unlaunched[role], g_ptr_array_unref);
    }
    g_ptr_array_unref(build->owned_programs);
    g_free(build);
}
