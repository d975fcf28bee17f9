#include "measure/snapshot.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

enum { MOST_ROUNDINGS = 4 };

static bool read_back(Snapshot *snapshot, guint position, GError **error)
{
    Binding *binding = snapshot->binding;
    const BoundArg *bound = &binding->args[position];
    g_assert(bound->initial);
    g_autoptr(Block) after = block_new(bound->initial->size);
    if (!memory_read(binding->build->runtime, &bound->memory, after, error))
        return false;
    const bool changed = !blocks_equal(after, bound->initial);
    snapshot->before[position] = block_ref(bound->initial);
    snapshot->after[position] = block_ref(changed ? after : bound->initial);
    if (changed && bound->arg->fill != FILL_OUTPUT)
        binding->behaviour.updated[position] = binding->behaviour.updates_any = true;
    return memcmp(after->data + bound->size, bound->initial->data + bound->size,
                  after->size - bound->size) == 0 ||
           fail(error, ERROR_MISMATCH, "%s writes past the end of %s; is its arg line too short?",
                binding->launch->variants[snapshot->variant].name, bound->arg->name);
}

Snapshot *snapshot_take(Binding *binding, guint variant, size_t trips, GError **error)
{
    g_autoptr(Snapshot) snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){.binding = binding,
                           .variant = variant,
                           .trips = trips,
                           .before = g_new0(Block *, binding->count),
                           .after = g_new0(Block *, binding->count),
                           .movement = g_new0(Block *, binding->count),
                           .gathered = g_new0(Block *, binding->count)};
    LaunchTimes times;
    if (!binding_restore(binding, RESTORE_OUTPUTS, error) ||
        !binding_launch(binding, binding->build->kernels[variant], trips, &times, error))
        return NULL;
    for (guint i = 0; i < binding->count; i++)
        if (arg_owns_memory(binding->args[i].arg) && !read_back(snapshot, i, error))
            return NULL;
    return g_steal_pointer(&snapshot);
}

static void free_blocks(Block **blocks, guint count)
{
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&blocks[i], block_unref);
    g_free(blocks);
}

void snapshot_free(Snapshot *snapshot)
{
    free_blocks(snapshot->before, snapshot->binding->count);
    free_blocks(snapshot->after, snapshot->binding->count);
    free_blocks(snapshot->movement, snapshot->binding->count);
    free_blocks(snapshot->gathered, snapshot->binding->count);
    g_free(snapshot);
}

static Values values_in(const Snapshot *snapshot, Block *const *blocks, guint position)
{
    const BoundArg *bound = &snapshot->binding->args[position];
    const Arg *arg = bound->arg;
    return (Values){arg, blocks[arg->kind == ARG_SUB_BUFFER ? arg->other : position], arg->offset,
                    bound->size};
}

Values snapshot_values(const Snapshot *snapshot, guint position)
{
    return values_in(snapshot, snapshot->after, position);
}

Values snapshot_values_before(const Snapshot *snapshot, guint position)
{
    return values_in(snapshot, snapshot->before, position);
}

/* Values only shrink, and whole numbers stay, since a kernel may use one as an index, a count or a
 * mark that ends a loop. Nor do subnormals move, which are often the integers of a struct. */
static Block *moved_by_roundings(const BoundArg *bound, GRand *random)
{
    const ScalarType *type = bound->arg->type;
    const double least = type->size == 8 ? G_MINDOUBLE : G_MINFLOAT;
    Block *block = block_copy(bound->initial);
    for (size_t start = 0, size; (size = block_piece(block, start, bound->size)); start += size) {
        for (guint8 *at = block->data + start; at < block->data + start + size; at += type->size) {
            const long double value = type_load(type, at);
            const double share = type->epsilon * g_rand_int_range(random, 0, MOST_ROUNDINGS + 1);
            if (fabsl(value) >= least && value != floorl(value))
                type_store(type, value * (1 - share), at);
        }
    }
    return block;
}

/* Of the buffers' values that moved_by_roundings() leaves as they are. */
static double largest_unmoved(const Binding *binding)
{
    double largest = 0;
    for (const BoundArg *bound = binding->args; bound < binding->args + binding->count; bound++) {
        if (!arg_owns_memory(bound->arg) || bound->arg->fill == FILL_OUTPUT)
            continue;
        const Block *block = bound->initial;
        for (size_t start = 0, size; (size = block_piece(block, start, bound->size));
             start += size) {
            for (size_t at = start; at < start + size; at += bound->arg->type->size) {
                const double value = fabs((double)type_load(bound->arg->type, block->data + at));
                if (value > largest && isfinite(value) && value == floor(value))
                    largest = value;
            }
        }
    }
    return largest;
}

static bool swap_all(Binding *binding, Block **blocks, GError **error)
{
    for (guint i = 0; i < binding->count; i++)
        if (blocks[i] && !binding_swap(binding, i, &blocks[i], error))
            return false;
    return true;
}

static bool is_real(const Arg *arg)
{
    return arg->type && arg->type->kind == NUMBER_REAL;
}

static void note_movement(Snapshot *snapshot, const Snapshot *moved, guint position)
{
    const Values values = snapshot_values(snapshot, position);
    if (!is_real(values.arg) || !values.block ||
        values.block == snapshot_values_before(snapshot, position).block)
        return;
    Block **movement = &snapshot->movement[position];
    if (!*movement)
        *movement = compare_new_movement(values);
    compare_note_movement(values, snapshot_values(moved, position), *movement);
}

bool snapshot_add_movement(Snapshot *snapshot, GError **error)
{
    Binding *binding = snapshot->binding;
    if (snapshot->trials == 0)
        snapshot->unmoved_input = largest_unmoved(binding);
    g_autoptr(GRand) random = g_rand_new_with_seed(++snapshot->trials);
    Block **inputs = g_new0(Block *, ARG_LIMIT);
    for (guint i = 0; i < binding->count; i++) {
        const BoundArg *bound = &binding->args[i];
        if (bound->initial && is_real(bound->arg) && bound->arg->fill != FILL_OUTPUT)
            inputs[i] = moved_by_roundings(bound, random);
    }
    g_autoptr(Snapshot) moved =
        swap_all(binding, inputs, error)
            ? snapshot_take(binding, snapshot->variant, snapshot->trips, error)
            : NULL;
    const bool taken = moved && swap_all(binding, inputs, error);
    free_blocks(inputs, binding->count);
    for (guint i = 0; taken && i < binding->count; i++)
        note_movement(snapshot, moved, i);
    return taken;
}

void snapshot_note_gathered(Snapshot *next, const Snapshot *one, const Snapshot *other)
{
    for (guint i = 0; i < next->binding->count; i++) {
        const Values values = snapshot_values(one, i);
        if (!values.block || !is_real(values.arg))
            continue;
        next->gathered[i] = compare_new_movement(values);
        compare_note_movement(values, snapshot_values(other, i), next->gathered[i]);
    }
}

/* A sub-buffer's part of its parent is compared once, as the sub-buffer's type. */
static Difference compare_all(const Snapshot *snapshot, const Values *others, Allowance allowance)
{
    const Binding *binding = snapshot->binding;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Values));
    for (guint i = 0; i < binding->count; i++) {
        const Values part = snapshot_values(snapshot, i);
        if (others[i].block && part.arg->kind == ARG_SUB_BUFFER)
            g_array_append_val(parts, part);
    }

    Difference found = {};
    allowance.unmoved_input = snapshot->unmoved_input;
    for (guint i = 0; i < binding->count && found.count == 0; i++) {
        if (!others[i].block)
            continue;
        const Values before = snapshot_values_before(snapshot, i);
        allowance.movement = snapshot->movement[i];
        allowance.gathered = snapshot->gathered[i];
        allowance.holes = before.arg->kind == ARG_BUFFER ? parts : NULL;
        found = compare_values(snapshot_values(snapshot, i), others[i], &before, &allowance);
    }
    return found;
}

bool snapshot_compare(Snapshot *snapshot, const Values *others, Allowance allowance,
                      Difference *found, GError **error)
{
    *found = compare_all(snapshot, others, allowance);
    if (found->count == 0)
        return true;
    Allowance utmost = allowance;
    utmost.any_movement = true;
    const Difference beyond_excuse = compare_all(snapshot, others, utmost);
    if (beyond_excuse.count > 0) {
        *found = beyond_excuse;
        return true;
    }
    while (found->count > 0 && snapshot->trials < MOVEMENT_TRIALS) {
        if (!snapshot_add_movement(snapshot, error))
            return false;
        *found = compare_all(snapshot, others, allowance);
    }
    return true;
}

bool snapshots_compare(Snapshot *snapshot, const Snapshot *other, Allowance allowance,
                       Difference *found, GError **error)
{
    const Binding *binding = snapshot->binding;
    g_autofree Values *others = g_new0(Values, binding->count);
    for (guint i = 0; i < binding->count; i++)
        others[i] = snapshot_values(other, i);
    return snapshot_compare(snapshot, others, allowance, found, error);
}
