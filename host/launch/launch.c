#include "launch/launch.h"

#include "base/error.h"
#include "base/text.h"

Launch *launch_new(const char *name, const char *path)
{
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){.name = g_strdup(name),
                       .path = g_strdup(path),
                       .defines = g_strdup(""),
                       .requires = g_new0(char *, 1),
                       .args = g_ptr_array_new_with_free_func((GDestroyNotify)arg_free),
                       .max_trips = 1 << 24,
                       .tolerance.relative = -1};
    return launch;
}

void launch_free(Launch *launch)
{
    launch_keep_variants(launch, 0);
    g_free(launch->name);
    g_free(launch->path);
    g_free(launch->defines);
    g_strfreev(launch->requires);
    g_free(launch->skip);
    g_free(launch->captured);
    g_ptr_array_unref(launch->args);
    g_free(launch);
}

Variant *launch_add_variant(Launch *launch, const char *name, const char *kernel)
{
    g_assert(launch->count < VARIANT_LIMIT);
    Variant *variant = &launch->variants[launch->count];
    *variant = (Variant){.name = g_strdup(name),
                         .source = g_ref_string_new(""),
                         .kernel = g_strdup(kernel),
                         .options = g_strdup(""),
                         .units = 1,
                         .args = launch->count ? g_array_copy(launch->variants[0].args)
                                               : g_array_new(FALSE, FALSE, sizeof(guint))};
    launch->count++;
    return variant;
}

void variant_set_source(Variant *variant, GRefString *source)
{
    g_ref_string_release(variant->source);
    variant->source = source;
}

void launch_keep_variants(Launch *launch, guint count)
{
    while (launch->count > count) {
        Variant *variant = &launch->variants[--launch->count];
        g_free(variant->name);
        g_ref_string_release(variant->source);
        g_free(variant->kernel);
        g_free(variant->options);
        g_array_unref(variant->args);
        *variant = (Variant){};
    }
}

void launch_choose_kernel(Launch *launch, const char *kernel)
{
    launch_keep_variants(launch, 1);
    text_take(&launch->name, g_strconcat(launch->name, "/", kernel, NULL));
    text_take(&launch->variants[0].kernel, g_strdup(kernel));
    g_array_set_size(launch->variants[0].args, 0);
    g_ptr_array_set_size(launch->args, 0);
    launch->takes_only_kernel = false;
}

const Arg *launch_arg(const Launch *launch, guint position)
{
    return launch->args->pdata[position];
}

int launch_find_arg(const Launch *launch, const char *name)
{
    for (guint i = 0; i < launch->args->len; i++)
        if (g_str_equal(launch_arg(launch, i)->name, name))
            return (int)i;
    return -1;
}

guint launch_owner(const Launch *launch, guint position)
{
    const Arg *arg = launch_arg(launch, position);
    return arg->kind == ARG_SAME || arg->kind == ARG_SUB_BUFFER ? launch_owner(launch, arg->other)
                                                                : position;
}

const Arg *variant_arg(const Launch *launch, const Variant *variant, guint index)
{
    const Arg *arg = launch_arg(launch, g_array_index(variant->args, guint, index));
    return arg->kind == ARG_SAME ? launch_arg(launch, arg->other) : arg;
}

bool launch_times_first_launch(const Launch *launch)
{
    for (guint i = 0; i < launch->count; i++)
        if (launch->variants[i].mode == BUILD_FIRST_LAUNCH)
            return true;
    return false;
}

char *launch_origin(const char *device, const char *driver)
{
    g_autofree char *text = g_strconcat(device, ", driver ", driver, NULL);
    g_auto(GStrv) words = text_words(text, " \t\r\n");
    return g_strjoinv(" ", words);
}

bool launch_has_trips(const Launch *launch)
{
    for (guint i = 0; i < launch->args->len; i++)
        if (launch_arg(launch, i)->fill == FILL_TRIPS)
            return true;
    return false;
}

char *variant_source(const Launch *launch, const Variant *variant)
{
    return g_strconcat(launch->defines, variant->source, NULL);
}

bool variants_share_program(const Variant *a, const Variant *b)
{
    const bool from_source = (a->mode == BUILD_SOURCE || a->mode == BUILD_FIRST_LAUNCH) &&
                             (b->mode == BUILD_SOURCE || b->mode == BUILD_FIRST_LAUNCH);
    return (from_source || a->mode == b->mode) && a->units == b->units &&
           g_str_equal(a->options, b->options) && g_str_equal(a->source, b->source);
}

void launch_resolve(Launch *launch, const char *const *kernels)
{
    if (launch->takes_only_kernel && kernels[0] && !kernels[1]) {
        text_take(&launch->variants[0].kernel, g_strdup(kernels[0]));
        launch_keep_variants(launch, 1);
    }
    /* An application's kernel may be called hand or control by chance. */
    for (guint i = 1; i < launch->count; i++)
        if (launch->variants[i].optional &&
            (launch->captured || !g_strv_contains(kernels, launch->variants[i].kernel)))
            launch_keep_variants(launch, i);
}

bool launch_lacks_kernel(const Launch *launch, const Variant *variant, const char *const *kernels,
                         GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (const char *const *kernel = kernels; *kernel; kernel++)
        g_string_append_printf(others, "%s%s%s", kernel == kernels ? " (it has: " : ", ", *kernel,
                               kernel[1] ? "" : ")");
    return fail(error, ERROR_BUILD,
                "%s: there is no kernel named '%s'%s; rename one, or add the header line '%s: "
                "NAME'. `clprobe init` writes a probe for one kernel of a file",
                launch->path, variant->kernel, others->str, variant->name);
}

bool launch_check_memory(const Launch *launch, const Range *range, GError **error)
{
    guint64 room = (guint64)MEMORY_LIMIT_GIB << 30;
    for (guint i = 0; i < launch->args->len; i++) {
        const Arg *arg = launch_arg(launch, i);
        const size_t bytes = arg_bytes(arg, range);
        if (arg->kind != ARG_SUB_BUFFER) {
            if (bytes > room)
                return fail(error, ERROR_INPUT, "the buffers are past the limit of %d GiB in all",
                            MEMORY_LIMIT_GIB);
            room -= bytes;
            continue;
        }
        const Arg *parent = launch_arg(launch, arg->other);
        const size_t whole = arg_bytes(parent, range);
        if (arg->offset > whole || bytes > whole - arg->offset)
            return fail(error, ERROR_INPUT,
                        "'%s' is %zu bytes from byte %zu on, but '%s' has only %zu bytes",
                        arg->name, bytes, arg->offset, parent->name, whole);
    }
    return true;
}
