#include "measure/signature.h"

#include <string.h>

#include "base/error.h"
#include "opencl/kernel.h"

static const char DEFAULT_ARGS[] =
    "without arg lines a kernel takes (global const float *in, global float *out, uint trips, "
    "uint zero); arg lines go between /*! and !*/";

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
    if (kind_of(real) != arg->kind)
        return false;
    if (arg->kind == ARG_IMAGE) {
        g_autofree char *expected = g_strdup_printf("image%ud_t", arg->dimensions);
        return g_str_equal(real->type, expected);
    }
    /* A typedef or a struct cannot be checked. A variant may read a buffer in wider vectors, and
     * a count means the same signed or unsigned. */
    g_autofree char *name = g_strndup(real->type, strcspn(real->type, "* "));
    unsigned lanes = 0;
    const ScalarType *type = type_parse(name, &lanes);
    if (!type || !g_str_has_prefix(name, type->name))
        return true;
    if (arg->kind != ARG_SCALAR)
        return type == arg->type;
    return lanes == arg->lanes && type->size == arg->type->size &&
           (type->kind == NUMBER_REAL) == (arg->type->kind == NUMBER_REAL);
}

static bool blame(const Probe *probe, const Arg *arg, const char *problem, GError **error)
{
    if (arg->line == 0)
        return fail(error, ERROR_BUILD, "%s: %s; %s", probe->file->path, problem, DEFAULT_ARGS);
    return fail(error, ERROR_BUILD, "%s:%d: the arg lines do not fit: %s", probe->file->path,
                arg->line, problem);
}

static bool names_an_arg(const Probe *probe, const char *name)
{
    for (guint i = 0; i < probe->args->len; i++)
        if (g_str_equal(((const Arg *)probe->args->pdata[i])->name, name))
            return true;
    return false;
}

/* Names need not match. But the kernel's own names in another order are a slip. */
static bool check_order(const Probe *probe, const char *name, cl_kernel kernel, GError **error)
{
    const Arg *misplaced = NULL;
    g_autofree char *problem = NULL;
    for (unsigned i = 0; i < probe->args->len; i++) {
        const Arg *arg = probe->args->pdata[i];
        KernelArg real;
        if (arg->line == 0 || !kernel_arg_describe(kernel, i, &real) ||
            !names_an_arg(probe, real.name))
            return true;
        if (!misplaced && !g_str_equal(real.name, arg->name)) {
            misplaced = arg;
            problem =
                g_strdup_printf("they go in the kernel's order, and argument %u of '%s' is '%s'",
                                i + 1, name, real.name);
        }
    }
    return !misplaced || blame(probe, misplaced, problem, error);
}

bool signature_check(const Probe *probe, const char *name, cl_kernel kernel, GError **error)
{
    const GPtrArray *args = probe->args;
    const unsigned count = kernel_arg_count(kernel);
    if (count != args->len) {
        g_autofree char *problem =
            g_strdup_printf("the kernel '%s' takes %u arguments, not %u", name, count, args->len);
        return blame(probe, args->pdata[MIN(count, args->len - 1)], problem, error);
    }
    for (unsigned i = 0; i < count; i++) {
        const Arg *arg = args->pdata[i];
        KernelArg real;
        if (!kernel_arg_describe(kernel, i, &real) || fits(arg, &real))
            continue;
        static const char *const spaces[] = {"", "global ", "local "};
        g_autofree char *problem =
            g_strdup_printf("argument %u of the kernel '%s' is %s%s, unlike '%s'", i + 1, name,
                            spaces[real.space], real.type, arg->name);
        return blame(probe, arg, problem, error);
    }
    return check_order(probe, name, kernel, error);
}
