#include "measure/build.h"

#include "base/error.h"
#include "launch/json.h"
#include "launch/merge.h"
#include "measure/signature.h"
#include "opencl/kernel.h"
#include "opencl/program.h"

static bool check_requirements(const Runtime *runtime, const Launch *launch, GError **error)
{
    for (char **extension = launch->requires; *extension; extension++)
        if (!runtime_has_extension(runtime, *extension))
            return fail(error, ERROR_UNSUPPORTED, "the device lacks %s", *extension);
    for (guint i = 0; i < launch->args->len && !runtime->has_images; i++) {
        const ArgKind kind = launch_arg(launch, i)->kind;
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

static cl_program make_program(Build *build, const Variant *variant, GError **error)
{
    const Runtime *runtime = build->runtime;
    g_autofree char *source = variant_source(build->launch, variant);
    if (variant->mode == BUILD_LINKED) {
        g_auto(GStrv) units = g_new0(char *, variant->units + 1);
        for (unsigned i = 0; i < variant->units; i++)
            units[i] = g_strdup_printf("#define CLPROBE_UNIT %u\n%s", i + 1, source);
        return keep(build,
                    program_link(runtime, (const char *const *)units, variant->options, error));
    }

    cl_program program = keep(build, program_build(runtime, source, variant->options, error));
    if (!program || variant->mode != BUILD_BINARY)
        return program;
    g_autoptr(GBytes) binary = program_binary(program, error);
    return binary ? keep(build, program_load(runtime, binary, variant->options, error)) : NULL;
}

ProgramCache *program_cache_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_release);
}

static cl_program find_program(Build *build, guint index, ProgramCache *cache, GError **error)
{
    const Launch *launch = build->launch;
    const Variant *variant = &launch->variants[index];
    for (guint other = 0; other < index; other++)
        if (variants_share_program(variant, &launch->variants[other]))
            return build->programs[other];
    if (!cache || !launch->shares_source)
        return make_program(build, variant, error);

    g_autofree char *key = g_strdup_printf("%d %u %s\n%s%s", variant->mode, variant->units,
                                           variant->options, launch->defines, variant->source);
    cl_program program = g_hash_table_lookup(cache, key);
    if (program)
        return keep(build, program_retain(program));
    program = make_program(build, variant, error);
    if (program)
        g_hash_table_insert(cache, g_steal_pointer(&key), program_retain(program));
    return program;
}

/* The program's kernels, under the names that the launch's own source gives them. */
static GStrv own_kernels(cl_program program, const Share *share, GError **error)
{
    g_auto(GStrv) all = program_kernel_names(program, error);
    if (!all)
        return NULL;
    g_autofree char *prefix = share ? merged_name(share->place, "") : g_strdup("");
    g_autoptr(GStrvBuilder) own = g_strv_builder_new();
    for (char **name = all; *name; name++)
        if (g_str_has_prefix(*name, prefix))
            g_strv_builder_add(own, *name + strlen(prefix));
    return g_strv_builder_end(own);
}

static bool build_unlaunched(Build *build, guint index, GError **error)
{
    const Variant *variant = &build->launch->variants[index];
    const int shapes = build->launch->range.dimensions ? 1 : 2;
    build->unlaunched[index] = g_ptr_array_new_with_free_func((GDestroyNotify)kernel_release);
    for (int i = 0; i < shapes * FIRST_ROUNDS; i++) {
        cl_program program = make_program(build, variant, error);
        cl_kernel kernel = NULL;
        if (!program || !kernel_create(program, variant->kernel, &kernel, error))
            return false;
        g_ptr_array_add(build->unlaunched[index], kernel);
    }
    return true;
}

char *build_kernel_name(const Build *build, guint variant)
{
    const char *name = build->launch->variants[variant].kernel;
    return build->share.program ? merged_name(build->share.place, name) : g_strdup(name);
}

static bool build_variant(Build *build, guint index, const Share *share, ProgramCache *cache,
                          GError **error)
{
    Launch *launch = build->launch;
    cl_program program = build->programs[index] =
        share ? share->program : find_program(build, index, cache, error);
    g_auto(GStrv) present = program ? own_kernels(program, share, error) : NULL;
    if (!present)
        return false;
    if (index == 0)
        launch_resolve(launch, (const char *const *)present);

    const Variant *variant = &launch->variants[index];
    Kernel *kernel = &build->kernels[index];
    kernel->variant = variant;
    g_autofree char *name = build_kernel_name(build, index);
    if (!kernel_create(program, name, &kernel->handle, error))
        return false;
    if (!kernel->handle)
        return launch_lacks_kernel(launch, variant, (const char *const *)present, error);
    return signature_check(build->runtime, launch, variant, kernel->handle, error) &&
           (variant->mode != BUILD_FIRST_LAUNCH || build_unlaunched(build, index, error));
}

Share build_merged(const Runtime *runtime, const GPtrArray *launches)
{
    for (guint i = 0; i < launches->len; i++)
        if (!check_requirements(runtime, launches->pdata[i], NULL))
            return (Share){};
    g_autofree char *source = merge_sources(launches);
    const Launch *first = launches->pdata[0];
    cl_program program = program_build(runtime, source, first->variants[0].options, NULL);
    return (Share){program, program ? g_ref_string_new(source) : NULL, 0};
}

Share share_at(const Share *merged, unsigned place)
{
    return (Share){program_retain(merged->program), g_ref_string_acquire(merged->source), place};
}

void share_clear(Share *share)
{
    g_clear_pointer(&share->program, program_release);
    g_clear_pointer(&share->source, g_ref_string_release);
}

static Build *build_from(const Runtime *runtime, const Launch *launch, const Share *share,
                         ProgramCache *cache, GError **error)
{
    g_autoptr(Build) build = g_new(Build, 1);
    *build =
        (Build){.runtime = runtime,
                .share = share ? share_at(share, share->place) : (Share){},
                .launch = launch_copy(launch),
                .owned_programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_release)};
    /* In company, a kernel whose name a macro makes is not renamed, and so cannot be counted. */
    build->launch->takes_only_kernel &= !share;
    if (!check_requirements(runtime, launch, error))
        return NULL;
    for (guint i = 0; i < build->launch->count; i++)
        if (!build_variant(build, i, share, cache, error))
            return NULL;
    return g_steal_pointer(&build);
}

Build *build_launch(const Runtime *runtime, const Launch *launch, const Share *share,
                    ProgramCache *cache, GError **error)
{
    /* Messages come from a build of its own, in which the names are the user's. */
    Build *build = share ? build_from(runtime, launch, share, cache, NULL) : NULL;
    return build ? build : build_from(runtime, launch, NULL, cache, error);
}

void build_free(Build *build)
{
    for (guint i = 0; i < VARIANT_LIMIT; i++) {
        kernel_release(build->kernels[i].handle);
        g_clear_pointer(&build->unlaunched[i], g_ptr_array_unref);
    }
    g_ptr_array_unref(build->owned_programs);
    share_clear(&build->share);
    launch_free(build->launch);
    g_free(build);
}

bool build_needs_empty_kernel(const Build *build)
{
    return build->launch->count > 1 && !launch_has_trips(build->launch);
}
