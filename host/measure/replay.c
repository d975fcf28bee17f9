#include "measure/replay.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "launch/inputs.h"
#include "launch/views.h"
#include "measure/reorder.h"
#include "opencl/platforms.h"

typedef struct {
    Snapshot *snapshot;
    Reordering *reordering; /* taken at the first difference, since it needs a compilation */
    bool reordered;
    GString *remark;
    char *beside_order; /* what is wrong in a buffer that also depends on the order; or NULL */
} Replay;

/* One buffer, or one field of its structs, as the type in which it is compared. */
typedef struct {
    guint position;
    const StructField *field;
    Arg arg;
    bool may_be_pixels; /* though they were taken for reals */
    Values stored;      /* all that the application got */
    GPtrArray *blocks;  /* that were made for it */
} View;

static Values hold(View *view, Block *block)
{
    g_ptr_array_add(view->blocks, block);
    return (Values){&view->arg, block, 0, block->size};
}

static Values seen(View *view, Values values)
{
    if (view->field)
        return hold(view, view_field(values, view->field));
    values.arg = &view->arg;
    return values;
}

static Values result_of(View *view, const Snapshot *snapshot)
{
    return seen(view, snapshot_values(snapshot, view->position));
}

static void remark(Replay *replay, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void remark(Replay *replay, const char *format, ...)
{
    g_string_append(replay->remark, replay->remark->len ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(replay->remark, format, arguments);
    va_end(arguments);
}

static void leave_unchecked(Replay *replay, const Difference *found, const char *why)
{
    replay->snapshot->binding->behaviour.partly_checked = true;
    remark(replay,
           "%zu of %zu values of %s differ from the application's and could not be checked, as %s",
           found->inexact, found->total, found->arg->name, why);
}

static bool equal(Values a, Values b)
{
    return compare_values(a, b, NULL, &(Allowance){}).inexact == 0;
}

static Arg bytes_of(const Arg *arg)
{
    return (Arg){arg->name, .kind = ARG_BUFFER, .type = type_parse("uchar", &(unsigned){}),
                 .lanes = 1};
}

/* Unlike equal(), it sees the fourth lane of a vector of three. */
static bool same_bytes(Values a, Values b)
{
    const Arg bytes = bytes_of(a.arg);
    a.arg = b.arg = &bytes;
    return equal(a, b);
}

/* How far each value moves with the order of the groups. Some values that depend on it are the same
 * in all the orders that were tried, and *unseen is the most that there may be of those. */
static Block *measure_spread(const Reordering *reordering, View *view, Values before,
                             size_t *unseen)
{
    const GPtrArray *whole = reordering->whole, *halves = reordering->halves;
    g_autofree Values *orders = g_new(Values, whole->len);
    for (guint i = 0; i < whole->len; i++)
        orders[i] = result_of(view, whole->pdata[i]);
    Block *spread = compare_new_movement(orders[0]);
    for (guint i = 0; i < halves->len; i += 3) {
        const Values parts[] = {result_of(view, halves->pdata[i]),
                                result_of(view, halves->pdata[i + 1]),
                                result_of(view, halves->pdata[i + 2])};
        compare_note_races(before, parts, spread);
    }
    const size_t raced = compare_count_moved(spread);
    for (guint i = 1; reordering->may_vary && i < whole->len; i++)
        compare_note_movement(orders[0], orders[i], spread);
    /* As in Good and Turing's estimate, what only one order showed tells what none did. */
    *unseen =
        MIN(raced / 2 + compare_count_lone(orders, whole->len), compare_count_moved(spread) / 2);
    return spread;
}

/* As when each work-item takes the next free place in a list. */
static bool only_places_vary(const Reordering *reordering, View *view)
{
    const Values forwards = result_of(view, reordering->whole->pdata[0]);
    const size_t scalar = view->arg.type->size;
    const guint64 sum = view_unordered_hash(forwards, scalar);
    bool varies = false;
    for (guint i = 1; i < reordering->whole->len; i++) {
        const Values other = result_of(view, reordering->whole->pdata[i]);
        if (view_unordered_hash(other, scalar) != sum)
            return false;
        varies |= !equal(forwards, other);
    }
    return varies;
}

static Values sorted(View *view, Values values)
{
    return hold(view, view_sorted(values));
}

static bool same_scalars(Values a, Values b)
{
    const size_t scalar = a.arg->type->size;
    return view_unordered_hash(a, scalar) == view_unordered_hash(b, scalar);
}

/* Why even a difference within the tolerance may be a wrong result; or NULL. */
static const char *doubt_about(const View *view, Values own, Values expected)
{
    if (view_may_be_integers(own, expected))
        return "some may be tiny reals or NaNs, or wrong integers that are stored as reals";
    return view->may_be_pixels ? "they may be rounded reals, or pixels with a wrong channel" : NULL;
}

/* Without atomics, a result that varies may be a broken barrier's. Not so where it varied already
 * on the driver that gave the application its result, or on the baseline's. */
static bool variation_is_the_kernels(const Binding *binding)
{
    cl_device_id device = binding->build->runtime->device;
    g_autofree char *name = device_text(device, CL_DEVICE_NAME);
    g_autofree char *driver = device_text(device, CL_DRIVER_VERSION);
    g_autofree char *origin = launch_origin(name, driver);
    return binding->behaviour.varied_in_baseline || g_str_equal(origin, binding->launch->captured);
}

/* Whether the elements of a list stayed whole, and did not swap their lanes or fields. */
static bool has_whole_elements(const Snapshot *snapshot, const View *view)
{
    const Values own = snapshot_values(snapshot, view->position);
    const size_t element =
        own.arg->record_size ? own.arg->record_size : own.arg->type->size * arg_stride(own.arg);
    return element <= view->arg.type->size ||
           view_unordered_hash(own, element) == view_unordered_hash(view->stored, element);
}

/* Whether the kernel's own atomics or races account for the difference. */
static bool order_explains(Replay *replay, View *view, Values expected, const Difference *found)
{
    Snapshot *snapshot = replay->snapshot;
    const Values own = result_of(view, snapshot);
    const Values before = seen(view, snapshot_values_before(snapshot, view->position));
    if (equal(own, before))
        return false;
    if (!replay->reordered)
        replay->reordering = reordering_take(snapshot);
    replay->reordered = true;
    if (!replay->reordering)
        return false;
    replay->reordering->may_vary |= variation_is_the_kernels(snapshot->binding);

    size_t unseen = 0;
    g_autoptr(Block) spread = measure_spread(replay->reordering, view, before, &unseen);
    const size_t varying = compare_count_moved(spread);
    Allowance allowance = {.tolerance = snapshot->binding->launch->tolerance,
                           .any_movement = true,
                           .usual_size = compare_usual_size(&own, &before)};
    const bool permuted = only_places_vary(replay->reordering, view);
    if (varying == 0)
        return false;
    const char *doubt = NULL;
    if (permuted && !same_scalars(own, expected)) {
        const Values ours = sorted(view, own), theirs = sorted(view, expected);
        if (compare_values(ours, theirs, NULL, &allowance).count > 0) {
            g_autofree char *unmatched = view_unmatched(ours, theirs);
            replay->beside_order =
                g_strconcat("apart from the order in ", view->arg.name, ", ", unmatched, NULL);
            return false;
        }
        doubt = doubt_about(view, ours, theirs);
    }
    allowance.spread = spread;
    const Difference steady = compare_values(own, expected, &before, &allowance);
    if (steady.count > (permuted ? varying / 2 : unseen)) {
        g_autofree char *summary = difference_summary(&steady, "in place of");
        replay->beside_order = g_strconcat("the order does not explain ", summary, NULL);
        return false;
    }
    if (permuted && has_whole_elements(snapshot, view)) {
        if (doubt)
            leave_unchecked(replay, found, doubt);
        else
            remark(replay, "%s holds the application's values in another order", view->arg.name);
        return true;
    }
    snapshot->binding->behaviour.order_excused = true;
    leave_unchecked(replay, found,
                    "they depend on the order of the work-items (atomics or a race)");
    return true;
}

static bool compare(Replay *replay, View *view, Values expected, Difference *found, GError **error)
{
    Snapshot *snapshot = replay->snapshot;
    Allowance allowance = {.tolerance = snapshot->binding->launch->tolerance};
    if (!view->field && view->arg.type == snapshot_values(snapshot, view->position).arg->type) {
        g_autofree Values *others = g_new0(Values, snapshot->binding->count);
        others[view->position] = expected;
        return snapshot_compare(snapshot, others, allowance, found, error);
    }
    allowance.any_movement = true; /* inputs of an unknown type cannot be moved to measure it */
    const Values before = seen(view, snapshot_values_before(snapshot, view->position));
    *found = compare_values(result_of(view, snapshot), expected, &before, &allowance);
    return true;
}

static bool check_view(Replay *replay, View view, Values stored, GError **error)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func((GDestroyNotify)block_unref);
    view.blocks = blocks;
    view.stored = stored;
    const Values expected = seen(&view, stored);
    Difference found;
    if (!compare(replay, &view, expected, &found, error))
        return false;
    const bool tolerated = found.count == 0 && found.inexact > 0;
    const char *doubt =
        tolerated ? doubt_about(&view, result_of(&view, replay->snapshot), expected) : NULL;
    if (doubt)
        leave_unchecked(replay, &found, doubt);
    else if (tolerated && found.largest > 0)
        remark(replay,
               "%zu of %zu values of %s differ from the application's, by at most %.3g, "
               "which is within the tolerance",
               found.inexact, found.total, view.arg.name, found.largest);
    if (found.count == 0 || order_explains(replay, &view, expected, &found))
        return true;

    const Snapshot *snapshot = replay->snapshot;
    const char *kernel = snapshot->binding->launch->variants[snapshot->variant].kernel;
    g_autofree char *own = g_strconcat(kernel, " gives", NULL);
    g_autofree char *text =
        difference_text(&found, (const char *const[]){own, "the application got"});
    const bool wrote = !equal(snapshot_values(snapshot, view.position),
                              snapshot_values_before(snapshot, view.position));
    g_autofree char *beside_order = g_steal_pointer(&replay->beside_order);
    return fail(error, ERROR_MISMATCH, "%s%s%s%s", text, wrote ? "" : "; it wrote nothing there",
                beside_order ? "; " : "", beside_order ? beside_order : "");
}

/* What no field covers. The bytes between fields hold whatever the compiler likes, unless the
 * kernel keeps other data there through a cast. Those after the last whole struct must be equal. */
static bool check_other_bytes(Replay *replay, guint position, Values stored, GError **error)
{
    const Arg bytes = bytes_of(stored.arg);
    g_autoptr(Block) own = view_without_fields(snapshot_values(replay->snapshot, position));
    g_autoptr(Block) expected = view_without_fields(stored);
    const size_t rest = stored.size % stored.arg->record_size, whole = stored.size - rest;
    Difference found =
        compare_values((Values){&bytes, own, whole, rest}, (Values){&bytes, expected, whole, rest},
                       NULL, &(Allowance){});
    if (found.count > 0)
        return fail(error, ERROR_MISMATCH,
                    "%zu bytes of %s after its last whole struct differ from the application's",
                    found.count, bytes.name);
    found = compare_values((Values){&bytes, own, 0, whole}, (Values){&bytes, expected, 0, whole},
                           NULL, &(Allowance){});
    if (found.count > 0)
        leave_unchecked(replay, &found, "they are bytes between the fields of its `layout`");
    return true;
}

static bool check_fields(Replay *replay, guint position, Values stored, GError **error)
{
    const Arg *arg = stored.arg;
    for (guint i = 0; i < arg->fields->len; i++) {
        const StructField *field = &g_array_index(arg->fields, StructField, i);
        g_autofree char *name = g_strdup_printf("%s@%zu", arg->name, field->offset);
        const Arg as = {name, .kind = ARG_BUFFER, .type = field->type, .lanes = field->lanes};
        if (!check_view(replay, (View){position, field, .arg = as}, stored, error))
            return false;
    }
    return check_other_bytes(replay, position, stored, error);
}

static bool check_values(Replay *replay, guint position, Values stored, GError **error)
{
    const Values own = snapshot_values(replay->snapshot, position);
    if (equal(own, stored))
        return true;
    if (own.arg->record_size)
        return check_fields(replay, position, stored, error);
    View view = {position, .arg = *own.arg};
    const char *real = view_hidden_reals(own, stored);
    g_autofree char *name = real ? g_strdup_printf("((%s *)%s)", real, own.arg->name) : NULL;
    if (real)
        view.arg =
            (Arg){name, .kind = ARG_BUFFER, .type = type_parse(real, &(unsigned){}), .lanes = 1};
    view.may_be_pixels = real && view_may_be_pixels(own, stored, view.arg.type->size);
    return check_view(replay, view, stored, error);
}

/* Whether `part` is a sub-buffer of the argument at `position`, and reads it as another type. */
static bool retypes(const Arg *part, const Arg *whole, guint position)
{
    return part->kind == ARG_SUB_BUFFER && part->other == position &&
           (part->type != whole->type || part->lanes != whole->lanes);
}

/* Each such sub-buffer is checked by itself, and then counts as right in the whole. */
static bool check_buffer(Replay *replay, guint position, GError **error)
{
    const Snapshot *snapshot = replay->snapshot;
    const Arg *arg = snapshot->binding->args[position].arg;
    g_autoptr(Block) block = inputs_expected(arg, &snapshot->binding->range, error);
    if (!block)
        return false;
    g_autoptr(Block) rest = NULL;
    for (guint i = 0; i < snapshot->binding->count; i++) {
        const Values part = snapshot_values(snapshot, i);
        const Values stored = {part.arg, block, part.offset, part.size};
        if (!retypes(part.arg, arg, position) || same_bytes(part, stored))
            continue;
        if (!check_values(replay, i, stored, error))
            return false;
        if (!rest)
            rest = block_copy(block);
        memcpy(rest->data + part.offset, part.block->data + part.offset, part.size);
    }
    return check_values(replay, position, (Values){arg, rest ? rest : block, 0, block->size},
                        error);
}

/* A buffer that the application's launch left alone needs no second copy to compare with. */
static bool rightly_unchanged(const Snapshot *snapshot, guint position)
{
    const Values after = snapshot_values(snapshot, position);
    return g_strcmp0(after.arg->expected, after.arg->file) == 0 &&
           after.block == snapshot_values_before(snapshot, position).block;
}

bool replay_check(Snapshot *snapshot, GError **error)
{
    Binding *binding = snapshot->binding;
    g_autoptr(GString) remarks = g_string_new(NULL);
    Replay replay = {snapshot, .remark = remarks};
    bool agrees = true, idle = true;
    for (guint i = 0; agrees && i < binding->count; i++) {
        if (binding->args[i].arg->expected && !rightly_unchanged(snapshot, i))
            agrees = check_buffer(&replay, i, error);
        idle &= snapshot->after[i] == snapshot->before[i];
    }
    binding->behaviour.changes_nothing = idle;
    g_clear_pointer(&replay.reordering, reordering_free);
    if (remarks->len > 0) /* an earlier check's stays, as does what it left unchecked */
        g_strlcpy(binding->behaviour.remark, remarks->str, sizeof binding->behaviour.remark);
    return agrees;
}
