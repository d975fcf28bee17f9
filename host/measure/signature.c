#include "measure/signature.h"

#include <string.h>

#include "base/error.h"
#include "measure/layout.h"

static const char DEFAULT_ARGS[] =
    "without arg lines a kernel takes (global const float *in, global float *out, uint trips, "
    "uint zero); arg lines go between /*! and !*/, and `clprobe init` writes them";

static bool names_an_image(const KernelArg *real)
{
    return g_regex_match_simple("^image[123]d\\w*_t$", real->type, G_REGEX_RAW, 0);
}

static ArgKind kind_of(const KernelArg *real)
{
    const bool hides_an_image =
        real->has_access && real->space == SPACE_GLOBAL && !strchr(real->type, '*');
    if (names_an_image(real) || hides_an_image)
        return ARG_IMAGE;
    if (g_str_equal(real->type, "sampler_t"))
        return ARG_SAMPLER;
    return real->space == SPACE_LOCAL    ? ARG_LOCAL
           : real->space == SPACE_GLOBAL ? ARG_BUFFER
                                         : ARG_SCALAR;
}

static bool is_of_its_kind(const Arg *arg, const KernelArg *real)
{
    const ArgKind kind = arg->kind == ARG_SUB_BUFFER || arg->kind == ARG_NULL ? ARG_BUFFER
                         : arg->kind == ARG_STRUCT                            ? ARG_SCALAR
                                                                              : arg->kind;
    /* A typedef of sampler_t looks like that of any value. */
    if (kind == ARG_SAMPLER && kind_of(real) == ARG_SCALAR)
        return !type_of_parameter(real->type, &(unsigned){});
    g_autofree char *image = kind == ARG_IMAGE ? image_type_name(&arg->image) : NULL;
    return kind_of(real) == kind &&
           (!image || !names_an_image(real) || g_str_equal(real->type, image));
}

static bool is_of_type(const Arg *arg, const ScalarType *type, unsigned lanes)
{
    if (arg->kind == ARG_STRUCT)
        return arg->count.factor == type->size * type_stride(lanes);
    /* A variant may read a buffer in wider vectors. */
    if (arg->kind != ARG_SCALAR)
        return type == arg->type;
    return lanes == arg->lanes && types_are_alike(type, arg->type);
}

static bool blame(const Launch *launch, const Arg *arg, const char *problem, GError **error)
{
    if (arg->line == 0)
        return fail(error, ERROR_BUILD, "%s: %s; %s", launch->path, problem, DEFAULT_ARGS);
    return fail(error, ERROR_BUILD, "%s:%d: the arg lines do not fit: %s", launch->path, arg->line,
                problem);
}

static const Arg *line_for(const Launch *launch, const Variant *variant, guint index)
{
    return launch_arg(launch, g_array_index(variant->args, guint, index));
}

static bool takes_arg_named(const Launch *launch, const Variant *variant, const char *name)
{
    for (guint i = 0; i < variant->args->len; i++)
        if (g_str_equal(line_for(launch, variant, i)->name, name))
            return true;
    return false;
}

/* Names need not match. But the kernel's own names in another order are a slip, unless the header
 * has spelt that order out. */
static bool check_order(const Launch *launch, const Variant *variant, cl_kernel kernel,
                        GError **error)
{
    const Arg *misplaced = NULL;
    g_autofree char *problem = NULL;
    for (guint i = 0; i < variant->args->len; i++) {
        const Arg *arg = line_for(launch, variant, i);
        KernelArg real;
        if (arg->line == 0 || arg != launch_arg(launch, i) ||
            !kernel_arg_describe(kernel, i, &real) || !takes_arg_named(launch, variant, real.name))
            return true;
        if (!misplaced && !g_str_equal(real.name, arg->name)) {
            misplaced = arg;
            problem =
                g_strdup_printf("they go in the kernel's order, and argument %u of '%s' is '%s'",
                                i + 1, variant->kernel, real.name);
        }
    }
    return !misplaced || blame(launch, misplaced, problem, error);
}

/* What is wrong with the argument, in words that follow its real type; or NULL. */
static char *problem_of(const Runtime *runtime, const Launch *launch, const Variant *variant,
                        guint index, const KernelArg *real)
{
    const Arg *line = line_for(launch, variant, index), *arg = variant_arg(launch, variant, index);
    /* A capture gives bytes where nothing told it the type. */
    if (launch->captured && arg->type && g_str_equal(arg->type->name, "uchar"))
        return NULL;
    /* Shared memory has one type here, but each pointer to it may have its own. */
    const bool has_type = arg->type && arg->kind != ARG_IMAGE && line->kind != ARG_SAME;
    unsigned lanes = 0;
    const ScalarType *type = type_of_parameter(real->type, &lanes);
    if (!is_of_its_kind(arg, real) || (has_type && type && !is_of_type(arg, type, lanes)))
        return g_strdup_printf("unlike '%s'", line->name);
    const bool is_named = !type && !g_str_equal(real->type, "void*");
    return has_type && is_named && !launch->captured
               ? layout_problem(runtime, launch, variant, index, real)
               : NULL;
}

bool signature_check(const Runtime *runtime, const Launch *launch, const Variant *variant,
                     cl_kernel kernel, GError **error)
{
    const guint count = kernel_arg_count(kernel), given = variant->args->len;
    if (count != given) {
        g_autofree char *problem = g_strdup_printf("the kernel '%s' takes %u arguments, not %u",
                                                   variant->kernel, count, given);
        return blame(launch, line_for(launch, variant, MIN(count, given - 1)), problem, error);
    }
    for (guint i = 0; i < count; i++) {
        KernelArg real;
        g_autofree char *why = kernel_arg_describe(kernel, i, &real)
                                   ? problem_of(runtime, launch, variant, i, &real)
                                   : NULL;
        if (!why)
            continue;
        static const char *const spaces[] = {"", "global ", "local "};
        g_autofree char *problem =
            g_strdup_printf("argument %u of the kernel '%s' is %s%s, %s", i + 1, variant->kernel,
                            spaces[real.space], real.type, why);
        return blame(launch, line_for(launch, variant, i), problem, error);
    }
    return check_order(launch, variant, kernel, error);
}
