#include "measure/signature.h"

#include <string.h>

#include "base/error.h"
#include "opencl/kernel.h"

static const char DEFAULT_ARGS[] =
    "without arg lines a kernel takes (global const float *in, global float *out, uint trips, "
    "uint zero); arg lines go between /*! and !*/, and `clprobe init` writes them";

static ArgKind kind_of(const KernelArg *real)
{
    if (g_str_has_prefix(real->type, "image") && !strchr(real->type, '*'))
        return ARG_IMAGE;
    if (g_str_equal(real->type, "sampler_t"))
        return ARG_SAMPLER;
    return real->space == SPACE_LOCAL    ? ARG_LOCAL
           : real->space == SPACE_GLOBAL ? ARG_BUFFER
                                         : ARG_SCALAR;
}

static bool fits(const Arg *arg, const KernelArg *real)
{
    const ArgKind kind = arg->kind == ARG_SUB_BUFFER || arg->kind == ARG_NULL ? ARG_BUFFER
                         : arg->kind == ARG_STRUCT                            ? ARG_SCALAR
                                                                              : arg->kind;
    if (kind_of(real) != kind)
        return false;
    if (arg->kind == ARG_NULL)
        return true;
    if (arg->kind == ARG_IMAGE) {
        g_autofree char *expected = image_type_name(&arg->image);
        return g_str_equal(real->type, expected);
    }
    /* A typedef or a struct cannot be checked. A variant may read a buffer in wider vectors, and
     * a count means the same signed or unsigned. */
    g_autofree char *name = g_strndup(real->type, strcspn(real->type, "* "));
    unsigned lanes = 0;
    const ScalarType *type = type_parse(name, &lanes);
    if (!type || !g_str_has_prefix(name, type->name))
        return true;
    if (arg->kind == ARG_STRUCT)
        return arg->count.factor == type->size * type_stride(lanes);
    if (arg->kind != ARG_SCALAR)
        return type == arg->type;
    return lanes == arg->lanes && type->size == arg->type->size &&
           (type->kind == NUMBER_REAL) == (arg->type->kind == NUMBER_REAL);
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

bool signature_check(const Launch *launch, const Variant *variant, cl_kernel kernel, GError **error)
{
    const guint count = kernel_arg_count(kernel), given = variant->args->len;
    if (count != given) {
        g_autofree char *problem = g_strdup_printf("the kernel '%s' takes %u arguments, not %u",
                                                   variant->kernel, count, given);
        return blame(launch, line_for(launch, variant, MIN(count, given - 1)), problem, error);
    }
    for (guint i = 0; i < count; i++) {
        const Arg *line = line_for(launch, variant, i);
        Arg arg = *variant_arg(launch, variant, i);
        KernelArg real;
        /* Shared memory has one type here, but each pointer to it may have its own. */
        if (line->kind == ARG_SAME && arg.kind != ARG_IMAGE)
            arg.kind = ARG_NULL;
        /* A capture gives bytes where nothing told it the type. */
        if (launch->captured && arg.type && g_str_equal(arg.type->name, "uchar"))
            continue;
        if (!kernel_arg_describe(kernel, i, &real) || fits(&arg, &real))
            continue;
        static const char *const spaces[] = {"", "global ", "local "};
        g_autofree char *problem =
            g_strdup_printf("argument %u of the kernel '%s' is %s%s, unlike '%s'", i + 1,
                            variant->kernel, spaces[real.space], real.type, line->name);
        return blame(launch, line, problem, error);
    }
    return check_order(launch, variant, kernel, error);
}
