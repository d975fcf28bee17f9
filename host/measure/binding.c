#include "measure/binding.h"

#include <string.h>

#include "base/error.h"
#include "launch/inputs.h"
#include "measure/shape.h"
#include "opencl/kernel.h"

enum { GUARD_BYTE = 0xC3, CONSTANT_BYTES = 64 << 10 };

static bool straddles(size_t size, size_t limit)
{
    return size <= limit && size + GUARD_BYTES > limit;
}

/* Bytes after a buffer that must stay as they are. They must not push a buffer past a limit that
 * it keeps to, nor hide a stray read from a simulator's own checks. */
static size_t guard_for(const Runtime *runtime, const BoundArg *bound)
{
    const bool own_buffer = bound->arg->kind == ARG_BUFFER && !bound->arg->repeats;
    return own_buffer && !runtime->simulated && !straddles(bound->size, CONSTANT_BYTES) &&
                   !straddles(bound->size, runtime->buffer_limit)
               ? GUARD_BYTES
               : 0;
}

static Block *make_initial(const Binding *binding, guint position, guint32 seed, GError **error)
{
    const BoundArg *bound = &binding->args[position];
    const size_t guard = guard_for(binding->build->runtime, bound);
    Block *initial = inputs_make(binding->launch, position, &binding->range, seed, guard, error);
    if (initial)
        memset(initial->data + bound->size, GUARD_BYTE, guard);
    return initial;
}

/* What the arguments start with: those of another binding, or else what the seed gives. */
typedef struct {
    const Binding *like;
    guint32 seed;
} Contents;

static bool make_arg(Binding *binding, guint position, Contents contents, GError **error)
{
    const Runtime *runtime = binding->build->runtime;
    const Arg *arg = launch_arg(binding->launch, position);
    BoundArg *bound = &binding->args[position];
    *bound = (BoundArg){.arg = arg, .size = arg_bytes(arg, &binding->range)};
    switch (arg->kind) {
    case ARG_NULL:
    case ARG_SAME:
        return true;
    case ARG_SAMPLER:
        bound->sampler = sampler_create(runtime, &arg->sampler, error);
        return bound->sampler != NULL;
    case ARG_LOCAL:
        return bound->size <= runtime->local_bytes ||
               fail(error, ERROR_UNSUPPORTED, "it needs %zu bytes of local memory; there are %zu",
                    bound->size, runtime->local_bytes);
    case ARG_SUB_BUFFER:
        return memory_create_sub_buffer(runtime, &binding->args[arg->other].memory, arg->offset,
                                        bound->size, &bound->memory, error);
    default:
        break;
    }

    bound->initial = contents.like ? block_ref(contents.like->args[position].initial)
                                   : make_initial(binding, position, contents.seed, error);
    if (!bound->initial)
        return false;
    const bool changes =
        arg->fill == FILL_OUTPUT || (arg->expected && g_strcmp0(arg->expected, arg->file) != 0);
    if (arg->kind == ARG_IMAGE)
        return memory_create_image(runtime, &arg->image, bound->size, changes, &bound->memory,
                                   error);
    return arg->kind != ARG_BUFFER ||
           memory_create_buffer(runtime, inputs_copies(arg, &binding->range) * bound->initial->size,
                                &bound->memory, error);
}

static bool blame(const Binding *binding, const Arg *arg, GError **error)
{
    g_prefix_error(error, "%s:%d: argument '%s': ", binding->launch->path, MAX(arg->line, 1),
                   arg->name);
    return false;
}

size_t binding_bytes(const Binding *binding)
{
    size_t bytes = 0;
    for (guint i = 0; i < binding->count; i++)
        if (arg_owns_memory(launch_arg(binding->launch, i)))
            bytes += arg_bytes(launch_arg(binding->launch, i), &binding->range);
    return bytes;
}

static bool memory_fits(const Binding *binding, GError **error)
{
    g_autoptr(GError) problem = NULL;
    if (!launch_check_memory(binding->launch, &binding->range, &problem))
        return fail(error, ERROR_UNSUPPORTED, "with %zu work-items %s",
                    range_items(&binding->range), problem->message);
    const size_t needed = binding_bytes(binding), held = binding->build->runtime->global_bytes;
    return needed <= held || fail(error, ERROR_UNSUPPORTED,
                                  "the buffers need %zu bytes; the device has %zu", needed, held);
}

static bool bind_all(const Binding *binding, GError **error)
{
    for (guint i = 0; i < binding->launch->count; i++)
        if (!binding_bind(binding, binding->build->kernels[i], error))
            return false;
    return true;
}

static bool local_memory_fits(const Runtime *runtime, cl_kernel kernel, GError **error)
{
    const size_t needed = kernel_local_bytes(runtime, kernel);
    return needed <= runtime->local_bytes ||
           fail(error, ERROR_UNSUPPORTED, "a kernel needs %zu bytes of local memory; there are %zu",
                needed, runtime->local_bytes);
}

static Binding *bind_range(const Build *build, Range range, Contents contents, GError **error)
{
    const Launch *launch = build->launch;
    g_autoptr(Binding) binding = g_new(Binding, 1);
    *binding = (Binding){.build = build,
                         .launch = launch,
                         .range = range,
                         .count = launch->args->len,
                         .args = g_new0(BoundArg, launch->args->len)};
    if (!memory_fits(binding, error))
        return NULL;
    for (guint i = 0; i < binding->count; i++) {
        if (!make_arg(binding, i, contents, error)) {
            blame(binding, launch_arg(launch, i), error);
            return NULL;
        }
    }
    if (!bind_all(binding, error))
        return NULL;
    for (guint i = 0; i < launch->count; i++)
        if (!local_memory_fits(build->runtime, build->kernels[i].handle, error))
            return NULL;
    return binding_restore(binding, RESTORE_INPUTS | RESTORE_OUTPUTS, error)
               ? g_steal_pointer(&binding)
               : NULL;
}

Binding *binding_new(const Build *build, Shape shape, guint32 seed, GError **error)
{
    Range range;
    return shape_choose_range(build, shape, &range, error)
               ? bind_range(build, range, (Contents){.seed = seed}, error)
               : NULL;
}

Binding *binding_new_like(const Binding *other, GError **error)
{
    return bind_range(other->build, other->range, (Contents){.like = other}, error);
}

void binding_free(Binding *binding)
{
    for (guint i = binding->count; i-- > 0;) {
        g_clear_pointer(&binding->args[i].initial, block_unref);
        memory_release(&binding->args[i].memory);
        sampler_release(binding->args[i].sampler);
    }
    g_free(binding->args);
    g_free(binding);
}

static const BoundArg *bound_for(const Binding *binding, Kernel kernel, guint index)
{
    const BoundArg *bound = &binding->args[g_array_index(kernel.variant->args, guint, index)];
    return bound->arg->kind == ARG_SAME ? &binding->args[bound->arg->other] : bound;
}

static bool set_arg(cl_kernel kernel, guint index, const BoundArg *bound, GError **error)
{
    if (bound->memory.handle || bound->arg->kind == ARG_NULL)
        return kernel_arg_set(kernel, index, sizeof(cl_mem), &bound->memory.handle, error);
    if (bound->sampler)
        return kernel_arg_set(kernel, index, sizeof(cl_sampler), &bound->sampler, error);
    return kernel_arg_set(kernel, index, bound->size, bound->initial ? bound->initial->data : NULL,
                          error);
}

bool binding_bind(const Binding *binding, Kernel kernel, GError **error)
{
    for (guint i = 0; i < kernel.variant->args->len; i++) {
        const BoundArg *bound = bound_for(binding, kernel, i);
        if (!set_arg(kernel.handle, i, bound, error))
            return blame(binding, bound->arg, error);
    }
    return true;
}

/* Of a buffer that repeats, every copy is written, and only the first is compared. */
static bool upload(const Binding *binding, const BoundArg *bound, GError **error)
{
    const size_t copies = inputs_copies(bound->arg, &binding->range), size = bound->initial->size;
    g_autoptr(Block) all = copies > 1 ? block_new(copies * size) : block_ref(bound->initial);
    for (size_t i = 0; copies > 1 && i < copies; i++)
        memcpy(all->data + i * size, bound->initial->data, size);
    return memory_write(binding->build->runtime, &bound->memory, all, error);
}

bool binding_restore(const Binding *binding, unsigned which, GError **error)
{
    for (guint i = 0; i < binding->count; i++) {
        const BoundArg *bound = &binding->args[i];
        const unsigned kinds = bound->arg->fill == FILL_OUTPUT ? RESTORE_OUTPUTS
                               : binding->behaviour.updated[i] ? RESTORE_INPUTS | RESTORE_UPDATED
                                                               : RESTORE_INPUTS;
        if (which & kinds && arg_owns_memory(bound->arg) && !upload(binding, bound, error))
            return false;
    }
    return true;
}

bool binding_swap(Binding *binding, guint position, Block **block, GError **error)
{
    BoundArg *bound = &binding->args[position];
    Block *was = bound->initial;
    bound->initial = *block;
    *block = was;
    return arg_owns_memory(bound->arg) ? upload(binding, bound, error) : bind_all(binding, error);
}

/* NVIDIA launches groups beyond the limit that it reports, so that is asked only after a refusal.
 */
static bool explain_refusal(const Binding *binding, Kernel kernel, GError **error)
{
    const size_t group = range_group(&binding->range);
    const size_t limit = kernel_group_limit(binding->build->runtime, kernel.handle);
    if (group > limit) {
        g_clear_error(error);
        fail(error, ERROR_UNSUPPORTED,
             "a work-group has %zu work-items, but on this device %s takes at most %zu", group,
             kernel.variant->kernel, limit);
    }
    return false;
}

bool binding_begin(const Binding *binding, Kernel kernel, size_t trips, Pending *launch,
                   GError **error)
{
    for (guint i = 0; i < kernel.variant->args->len; i++) {
        const BoundArg *bound = bound_for(binding, kernel, i);
        if (bound->arg->fill != FILL_TRIPS)
            continue;
        guint64 value = 0;
        type_store(bound->arg->type, trips, &value);
        if (!kernel_arg_set(kernel.handle, i, bound->size, &value, error))
            return false;
    }
    return binding_restore(binding, RESTORE_UPDATED, error) &&
           (runtime_begin(binding->build->runtime, kernel.handle, &binding->range, launch, error) ||
            explain_refusal(binding, kernel, error));
}

bool binding_launch(const Binding *binding, Kernel kernel, size_t trips, LaunchTimes *times,
                    GError **error)
{
    Pending launch;
    return binding_begin(binding, kernel, trips, &launch, error) &&
           runtime_await(launch, times, error);
}
