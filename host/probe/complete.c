#include "probe/complete.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "launch/data.h"
#include "launch/inputs.h"
#include "os/file.h"
#include "probe/arg_line.h"

static bool follows_the_shape(const Launch *launch, const Arg *arg)
{
    return launch->range.dimensions == 0 && (arg->count.per_item || arg->count.per_group);
}

bool complete_check_file(const Launch *launch, const Arg *arg, const char *path, GError **error)
{
    if (follows_the_shape(launch, arg))
        return fail(error, ERROR_INPUT,
                    "a file has one size, but that of '%s' follows the launch; add a global line",
                    arg->name);
    file_protect(path);
    size_t size = 0;
    if (!data_size(path, arg->type, &size, error))
        return false;
    const size_t needed = arg_bytes(arg, &launch->range);
    const size_t element = arg->type->size * arg_stride(arg);
    g_autofree char *type = type_name(arg->type, arg->lanes);
    const char *hint =
        arg_stride(arg) > arg->lanes ? "; a vector of three takes the room of four" : "";
    return size == needed ||
           fail(error, ERROR_INPUT, "%s holds %zu bytes of values, but %s[%zu] is %zu bytes%s",
                path, size, type, needed / element, needed, hint);
}

/* For TYPE[] file PATH. */
static bool take_count_from_file(Arg *arg, GError **error)
{
    size_t size = 0;
    if (!data_size(arg->file, arg->type, &size, error))
        return false;
    arg->count.factor = MAX(size / (arg->type->size * arg_stride(arg)), 1);
    return true;
}

/* A sequence that wrapped round would be no sequence, and often is a list of indices. */
static bool check_sequence(const Launch *launch, const Arg *arg, GError **error)
{
    const size_t elements = arg_bytes(arg, &launch->range) / arg->type->size / arg_stride(arg);
    const long double last = inputs_sequence_value(arg, elements * arg->lanes - 1);
    guint64 stored = 0;
    if (arg->type->kind == NUMBER_REAL || (last >= G_MININT64 && last <= G_MAXUINT64))
        type_store(arg->type, last, &stored);
    const long double kept = type_load(arg->type, &stored);
    return (arg->type->kind == NUMBER_REAL ? isfinite(kept) : kept == last) ||
           fail(error, ERROR_INPUT, "the sequence ends at %Lg, which does not fit the type %s",
                last, arg->type->name);
}

bool complete_arg(const Launch *launch, Arg *arg, GError **error)
{
    const Range *range = &launch->range;
    if (arg->count.per_group && range->dimensions > 0 && !range->local[0])
        return fail(error, ERROR_INPUT, "a size that uses 'group' needs a local line too");
    if (arg->count.factor == 0 && !take_count_from_file(arg, error))
        return false;
    return launch_check_memory(launch, range, error) &&
           (arg->fill != FILL_FILE || complete_check_file(launch, arg, arg->file, error)) &&
           (arg->fill != FILL_SEQUENCE || check_sequence(launch, arg, error));
}

bool complete_default_args(Launch *launch, GError **error)
{
    static const char *const lines[] = {"in float[4096] random 0.5 1.5", "out float[items] output",
                                        "trips uint trips", "zero uint 0"};
    if (launch->args->len > 0)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        g_ptr_array_add(launch->args, arg_parse(lines[i], launch, NULL));
    /* Nobody has said how long `in` must be, and in[get_global_id(0)] is the natural thing to
     * write. */
    ((Arg *)launch->args->pdata[0])->repeats = true;
    return launch_check_memory(launch, &launch->range, error);
}

static bool takes_trips(const Launch *launch, const Variant *variant)
{
    for (guint i = 0; i < variant->args->len; i++)
        if (variant_arg(launch, variant, i)->fill == FILL_TRIPS)
            return true;
    return false;
}

static bool check_trips(const Launch *launch, const Variant *variant, int *line, GError **error)
{
    if (!launch_has_trips(launch) ||
        (variant->mode != BUILD_FIRST_LAUNCH && takes_trips(launch, variant)))
        return true;
    *line = launch_arg(launch, 0)->line;
    if (variant->mode == BUILD_FIRST_LAUNCH)
        return fail(error, ERROR_INPUT,
                    "first-launch times whole launches, so no argument may be trips");
    return fail(error, ERROR_INPUT, "%s-args leaves out the trips, which every kernel must take",
                variant->name);
}

bool complete_variants(Probe *probe, const RoleLines *given, int *line, GError **error)
{
    Launch *launch = probe->launch;
    Variant *variants = launch->variants;
    const bool several = given->any[ROLE_HAND] || given->any[ROLE_CONTROL];
    launch->takes_only_kernel = !several && !given->kernel[ROLE_PLAIN];
    /* Beside a kernel that is called plain, a missing hand is more likely a slip of the pen. */
    variants[ROLE_HAND].optional = !several && given->kernel[ROLE_PLAIN];
    variants[ROLE_CONTROL].optional = !given->any[ROLE_CONTROL];

    for (Role role = 0; role < ROLE_COUNT; role++) {
        Variant *variant = &variants[role];
        if (!probe->source_paths[role])
            probe->source_paths[role] = g_strdup(probe->file->path);
        /* Another version of a file usually keeps the kernel's name. */
        if (role != ROLE_PLAIN && given->source[role] && given->kernel[ROLE_PLAIN] &&
            !given->kernel[role])
            text_take(&variant->kernel, g_strdup(variants[ROLE_PLAIN].kernel));
        const bool takes_all = variant->args->len == 0;
        for (guint i = 0; takes_all && i < launch->args->len; i++)
            g_array_append_val(variant->args, i);
        if (!check_trips(launch, variant, line, error))
            return false;
    }
    return true;
}
