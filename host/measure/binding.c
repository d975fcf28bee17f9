#include "measure/binding.h"

#include <string.h>

#include "base/error.h"
#include "measure/inputs.h"
#include "measure/range.h"
#include "opencl/kernel.h"

enum { GUARD_BYTES = 256, GUARD_BYTE = 0xC3, CONSTANT_BYTES = 64 << 10 };

/* Only the first copy is restored and compared. */
static bool make_repeated(const Runtime *runtime, BoundArg *slot, size_t items, GError **error)
{
    const size_t copies = (items + slot->arg->count.factor - 1) / slot->arg->count.factor;
    g_autofree guint8 *bytes = g_malloc_n(copies, slot->size);
    for (size_t i = 0; i < copies; i++)
        memcpy(bytes + i * slot->size, slot->initial, slot->size);
    slot->memory = (Memory){.bytes = copies * slot->size};
    const bool made = memory_create(runtime, &slot->memory, NULL, error) &&
                      memory_write(runtime, &slot->memory, bytes, error);
    slot->memory.bytes = slot->size;
    return made;
}

/* Bytes after a buffer that must stay as they are. They must not push a buffer that fits in
 * constant memory out of it, nor hide a stray read from a simulator's own checks. */
static size_t guard_for(const Runtime *runtime, const BoundArg *slot)
{
    const bool would_spill =
        slot->size <= CONSTANT_BYTES && slot->size + GUARD_BYTES > CONSTANT_BYTES;
    const bool own_buffer = slot->arg->kind == ARG_BUFFER && !inputs_repeat(slot->arg);
    return own_buffer && !would_spill && !runtime->simulated ? GUARD_BYTES : 0;
}

static bool make_memory(const Runtime *runtime, BoundArg *slot, GError **error)
{
    const Arg *arg = slot->arg;
    slot->memory = (Memory){.bytes = slot->size + slot->guard, .dimensions = arg->dimensions};
    for (unsigned i = 0; i < 3; i++)
        slot->memory.extent[i] = MAX(arg->extent[i], 1);
    const cl_image_format format =
        arg->kind == ARG_IMAGE ? inputs_image_format(arg) : (cl_image_format){0};
    return memory_create(runtime, &slot->memory, &format, error);
}

static bool make_slot(Binding *binding, unsigned position, guint32 seed, GError **error)
{

    const Runtime *runtime = binding->build->runtime;
    const Arg *arg = binding->build->probe->args->pdata[position];
    BoundArg *slot = &binding->slots[position];
    slot->arg = arg;
    slot->size = arg_bytes(arg, range_items(&binding->range), range_group(&binding->range));
    if (arg->kind == ARG_SAMPLER) {
        slot->sampler =
            sampler_create(runtime, arg->sampler.normalized, inputs_addressing(arg),
                           arg->sampler.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, error);
        return slot->sampler != NULL;
    }
    if (arg->kind == ARG_LOCAL)
        return slot->size <= runtime->local_bytes ||
               fail(error, ERROR_UNSUPPORTED, "'%s' needs %zu bytes of local memory; there are %zu",
                    arg->name, slot->size, runtime->local_bytes);

    slot->guard = guard_for(runtime, slot);
    slot->initial = g_malloc(slot->size + slot->guard);
    memset(slot->initial + slot->size, GUARD_BYTE, slot->guard);
    if (arg->fill == FILL_TRIPS || arg->fill == FILL_ITEMS)
        type_store(arg->type, arg->fill == FILL_ITEMS ? range_items(&binding->range) : 1,
                   slot->initial);
    else
        inputs_fill(arg, position, seed, slot->initial, slot->size);
    if (inputs_repeat(arg))
        return make_repeated(runtime, slot, range_items(&binding->range), error);
    return arg->kind == ARG_SCALAR || make_memory(runtime, slot, error);
}

static bool local_memory_fits(const Runtime *runtime, cl_kernel kernel, GError **error)
{
    const size_t needed = kernel_local_bytes(runtime, kernel);
    return needed <= runtime->local_bytes ||
           fail(error, ERROR_UNSUPPORTED, "a kernel needs %zu bytes of local memory; there are %zu",
                needed, runtime->local_bytes);
}

Binding *binding_new(const Build *build, Shape shape, guint32 seed, GError **error)
{
    g_autoptr(Binding) binding = g_new0(Binding, 1);
    binding->build = build;
    binding->count = build->probe->args->len;
    if (!range_choose(build, shape, &binding->range, error))
        return NULL;
    if (!probe_check_memory(build->probe, range_items(&binding->range),
                            range_group(&binding->range), NULL)) {
        fail(error, ERROR_UNSUPPORTED,
             "with %zu work-items the buffers are past the limit of 1 GiB",
             range_items(&binding->range));
        return NULL;
    }
    for (unsigned i = 0; i < binding->count; i++)
        if (!make_slot(binding, i, seed, error))
            return NULL;
    for (Role role = 0; role < build->roles; role++)
        if (!binding_bind(binding, build->kernels[role], error) ||
            !local_memory_fits(build->runtime, build->kernels[role], error))
            return NULL;
    return binding_restore(binding, G_MAXUINT64, error) ? g_steal_pointer(&binding) : NULL;
}

void binding_free(Binding *binding)
{
    for (unsigned i = 0; i < binding->count; i++) {
        g_free(binding->slots[i].initial);
        memory_release(&binding->slots[i].memory);
        sampler_release(binding->slots[i].sampler);
    }
    g_free(binding);
}

bool binding_bind(const Binding *binding, cl_kernel kernel, GError **error)
{
    for (unsigned i = 0; i < binding->count; i++) {
        const BoundArg *slot = &binding->slots[i];
        const bool bound =
            slot->memory.handle
                ? kernel_arg_set(kernel, i, sizeof(cl_mem), &slot->memory.handle, error)
            : slot->sampler ? kernel_arg_set(kernel, i, sizeof(cl_sampler), &slot->sampler, error)
                            : kernel_arg_set(kernel, i, slot->size, slot->initial, error);
        if (!bound) {
            g_prefix_error(error, "%s:%d: argument '%s': ", binding->build->probe->file->path,
                           MAX(slot->arg->line, 1), slot->arg->name);
            return false;
        }
    }
    return true;
}

bool binding_restore(const Binding *binding, guint64 slots, GError **error)
{
    for (unsigned i = 0; i < binding->count; i++) {
        const BoundArg *slot = &binding->slots[i];
        if (slots >> i & 1 && slot->memory.handle &&
            !memory_write(binding->build->runtime, &slot->memory, slot->initial, error))
            return false;
    }
    return true;
}

bool binding_begin(const Binding *binding, cl_kernel kernel, size_t trips, Pending *launch,
                   GError **error)
{
    for (unsigned i = 0; i < binding->count; i++) {
        const BoundArg *slot = &binding->slots[i];
        if (slot->arg->fill != FILL_TRIPS)
            continue;
        guint64 value = 0;
        type_store(slot->arg->type, trips, &value);
        if (!kernel_arg_set(kernel, i, slot->size, &value, error))
            return false;
    }
    return binding_restore(binding, binding->updated, error) &&
           runtime_begin(binding->build->runtime, kernel, &binding->range, launch, error);
}

bool binding_launch(const Binding *binding, cl_kernel kernel, size_t trips, LaunchTimes *times,
                    GError **error)
{
    Pending launch;
    return binding_begin(binding, kernel, trips, &launch, error) &&
           runtime_await(launch, times, error);
}
