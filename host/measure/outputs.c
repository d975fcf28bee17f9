#include "measure/outputs.h"

#include <math.h>

#include "base/text.h"
#include "launch/data.h"
#include "launch/views.h"
#include "measure/snapshot.h"

enum { SAMPLED_VALUES = 16 };
/* A launch that is read back this quickly is repeated more often, to find outputs that vary. */
static constexpr gint64 QUICK_MICROSECONDS = 10000;
enum { QUICK_REPEATS = 3 };

/* Well below the quickest watchdog's 640 ms. */
static constexpr double LONGEST_NANOSECONDS = 4e8;

size_t outputs_trips(const Binding *binding, size_t earlier)
{
    const Behaviour *behaviour = &binding->behaviour;
    const bool suits = earlier > 0 && earlier <= binding->launch->max_trips &&
                       (double)earlier * (double)behaviour->one_trip < LONGEST_NANOSECONDS;
    return suits ? earlier : behaviour->first_trips;
}

/* A sub-buffer's values compare as its own type, so one with another than its parent's is kept
 * beside that. */
static bool is_kept(const Snapshot *snapshot, guint position)
{
    const Launch *launch = snapshot->binding->launch;
    const Arg *arg = launch_arg(launch, position);
    if (arg->kind == ARG_SUB_BUFFER) {
        const Arg *parent = launch_arg(launch, arg->other);
        return arg->type != parent->type && !parent->expected && is_kept(snapshot, arg->other);
    }
    return arg_owns_memory(arg) &&
           (arg->fill == FILL_OUTPUT || snapshot->after[position] != snapshot->before[position]);
}

/* Its values at the start of a block. */
static Block *block_of(const Snapshot *snapshot, guint position)
{
    const Values values = snapshot_values(snapshot, position);
    return values.arg->kind == ARG_SUB_BUFFER ? view_copy(values)
                                              : block_ref(snapshot->after[position]);
}

static Allowance allowance_for(const Snapshot *snapshot)
{
    return (Allowance){.tolerance = snapshot->binding->launch->tolerance,
                       .roundings = snapshot->trips,
                       .any_movement = true};
}

/* An odd step meets every place in a work-group. */
static void take_sample(Values values, Output *output)
{
    const size_t stride = arg_stride(values.arg), element = values.arg->type->size * stride;
    const size_t elements = values.size / element;
    const size_t count = MIN(elements, MAX(SAMPLED_VALUES / stride, 1));
    const size_t step = count > 0 ? (elements / count - 1) | 1 : 1;
    g_autoptr(GByteArray) sample = g_byte_array_new();
    for (size_t i = 0; i < count; i++)
        g_byte_array_append(sample, values.block->data + values.offset + i * step * element,
                            (guint)element);
    output->step = (gint64)step;
    text_take(&output->sample, g_base64_encode(sample->data, sample->len));
}

/* A run that left the buffer alone keeps none of it, so the comparison with such a run is made now.
 */
static char *effect_on(const Snapshot *snapshot, guint position)
{
    const Allowance allowance = {.tolerance = snapshot->binding->launch->tolerance};
    const Difference found =
        compare_values(snapshot_values(snapshot, position),
                       snapshot_values_before(snapshot, position), NULL, &allowance);
    return found.count > 0 ? difference_summary(&found, "in place of") : NULL;
}

static Output *describe(const Snapshot *snapshot, guint position, const Block *block)
{
    const Values values = snapshot_values(snapshot, position);
    const Arg *arg = values.arg;
    Output *output = output_new();
    text_take(&output->name, g_strdup(arg->name));
    text_take(&output->type, type_name(arg->type, arg->lanes));
    text_take(&output->digest, data_block_digest(block, values.size));
    if (arg->kind == ARG_SUB_BUFFER) {
        output->within = g_strdup(launch_arg(snapshot->binding->launch, arg->other)->name);
        output->offset = (gint64)values.offset;
    }
    output->bytes = (gint64)values.size;
    output->channel_type = arg->kind == ARG_IMAGE ? arg->image.format.image_channel_data_type : 0;
    output->expected = arg->expected != NULL;
    output->in_place = arg->fill != FILL_OUTPUT;
    /* The probe's own file has the values, and those of a captured application are private. */
    if (output->expected)
        return output;
    output->effect = output->in_place ? effect_on(snapshot, position) : NULL;
    const Values before = snapshot_values_before(snapshot, position);
    if (output->in_place && arg->type->kind == NUMBER_REAL)
        output->usual_size = compare_usual_size(&values, &before);
    output->relative = snapshot->binding->launch->tolerance.relative;
    output->absolute = snapshot->binding->launch->tolerance.absolute;
    take_sample(values, output);
    return output;
}

/* Sets varies[position] where another launch leaves other values. */
static bool launch_again(const Snapshot *first, bool *varies, GError **error)
{
    g_autoptr(Snapshot) again = snapshot_take(first->binding, first->variant, first->trips, error);
    const Allowance allowance = allowance_for(first);
    for (guint i = 0; again && i < first->binding->count; i++) {
        if (!is_kept(first, i) && !is_kept(again, i))
            continue;
        const Values before = snapshot_values_before(first, i);
        varies[i] |= compare_values(snapshot_values(first, i), snapshot_values(again, i), &before,
                                    &allowance)
                         .count > 0;
    }
    return again != NULL;
}

static bool keeps_reals(const Snapshot *snapshot, const bool *varies)
{
    for (guint i = 0; i < snapshot->binding->count; i++)
        if (is_kept(snapshot, i) && !varies[i] && !snapshot->binding->args[i].arg->expected &&
            snapshot->binding->args[i].arg->type->kind == NUMBER_REAL)
            return true;
    return false;
}

/* Stops as soon as it is plain that all trials would take longer than `seconds`. */
static bool measure_movement(Snapshot *snapshot, double seconds, GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    double all = 0;
    while (all < seconds && snapshot->trials < MOVEMENT_TRIALS) {
        if (!snapshot_add_movement(snapshot, error))
            return false;
        all = g_timer_elapsed(timer, NULL) * MOVEMENT_TRIALS / snapshot->trials;
    }
    return true;
}

static bool keep_whole(const Snapshot *snapshot, guint position, const Block *block,
                       const char *folder, Output *output, GError **error)
{
    /* Fewer trials would blame the driver for a value that they happened not to move. */
    const Block *movement =
        snapshot->trials == MOVEMENT_TRIALS ? snapshot->movement[position] : NULL;
    output->whole = true;
    output->unmoved = movement ? snapshot->unmoved_input : 0;
    output->movement = movement ? data_block_digest(movement, movement->size) : NULL;
    return data_store(folder, output->digest, block, (size_t)output->bytes, error) &&
           (!movement || data_store(folder, output->movement, movement, movement->size, error));
}

bool outputs_keep(Binding *binding, guint variant, size_t trips, const Keeping *keeping,
                  GPtrArray *outputs, GError **error)
{
    const gint64 began = g_get_monotonic_time();
    g_autoptr(Snapshot) snapshot = binding_restore(binding, RESTORE_INPUTS, error)
                                       ? snapshot_take(binding, variant, trips, error)
                                       : NULL;
    if (!snapshot)
        return false;
    const bool quick = keeping->folder && g_get_monotonic_time() - began < QUICK_MICROSECONDS;
    bool varies[ARG_LIMIT] = {};
    for (int i = 0; i < (quick ? QUICK_REPEATS : 1); i++)
        if (!launch_again(snapshot, varies, error))
            return false;
    if (keeping->folder && keeps_reals(snapshot, varies) &&
        !measure_movement(snapshot, quick ? INFINITY : keeping->seconds, error))
        return false;

    for (guint i = 0; i < binding->count; i++) {
        if (!is_kept(snapshot, i) && !varies[i])
            continue;
        g_autoptr(Block) block = block_of(snapshot, i);
        Output *output = describe(snapshot, i, block);
        g_ptr_array_add(outputs, output);
        output->varies = varies[i];
        if (keeping->folder && !varies[i] && !output->expected &&
            !keep_whole(snapshot, i, block, keeping->folder, output, error))
            return false;
    }
    return true;
}
