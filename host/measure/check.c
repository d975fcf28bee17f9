#include "measure/check.h"

#include <string.h>

#include "base/error.h"
#include "launch/inputs.h"
#include "measure/expect.h"
#include "measure/snapshot.h"

/* A kernel whose single trip takes this long gets fewer, to stay clear of any watchdog. */
static constexpr gint64 SLOW_TRIP_NANOSECONDS = 20000000;
enum { SLOW_TRIP_ATTEMPTS = 3 };

/* One comparison of some variants at one trip count. */
typedef struct {
    Binding *binding;
    unsigned variants; /* a bit for each; the first is the reference */
    size_t trips;
    guint8 fill;                /* what outputs start as */
    bool fill_remains;          /* some variant left a value that looks unwritten */
    Written written[ARG_LIMIT]; /* by the reference */
} Check;

static Allowance usual_allowance(const Binding *binding)
{
    return (Allowance){.tolerance = binding->launch->tolerance,
                       .roundings = binding->behaviour.first_trips};
}

static bool mismatch(const Launch *launch, size_t trips, const char *what, GError **error)
{
    return launch_has_trips(launch) ? fail(error, ERROR_MISMATCH, "at %zu trips, %s", trips, what)
                                    : fail(error, ERROR_MISMATCH, "%s", what);
}

size_t check_trips_in(const char *message)
{
    return g_str_has_prefix(message, "at ") ? g_ascii_strtoull(message + strlen("at "), NULL, 10)
                                            : 0;
}

static bool refuse(const Snapshot *first, guint other, const Difference *found, GError **error)
{
    const Launch *launch = first->binding->launch;
    g_autofree char *one = g_strconcat(launch->variants[first->variant].name, " gives", NULL);
    g_autofree char *two = g_strconcat(launch->variants[other].name, " gives", NULL);
    g_autofree char *text = difference_text(found, (const char *const[]){one, two});
    return mismatch(launch, first->trips, text, error);
}

/* Both variants' snapshots at one trip count. */
typedef struct {
    Snapshot *first, *other;
} Pair;

static void pair_clear(Pair *pair)
{
    g_clear_pointer(&pair->first, snapshot_free);
    g_clear_pointer(&pair->other, snapshot_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static bool pair_take(Pair *pair, const Snapshot *first, guint other, size_t trips, GError **error)
{
    pair->first = snapshot_take(first->binding, first->variant, trips, error);
    pair->other = pair->first ? snapshot_take(first->binding, other, trips, error) : NULL;
    return pair->other != NULL;
}

/* Roundings gather a little with each trip, but an error sets in at once. So this finds a count at
 * which the two first differ by more than is usual, and demands that one trip earlier each value
 * differed by nearly as much. */
static bool check_gradual(const Snapshot *first, guint other, GError **error)
{
    const Allowance allowance = usual_allowance(first->binding);
    size_t agreeing = first->binding->behaviour.first_trips, differing = first->trips;
    Difference found;
    while (agreeing + 1 < differing) {
        const size_t trips = agreeing + (differing - agreeing) / 2;
        g_auto(Pair) pair = {};
        if (!pair_take(&pair, first, other, trips, error) ||
            !snapshots_compare(pair.first, pair.other, allowance, &found, error))
            return false;
        *(found.count ? &differing : &agreeing) = trips;
    }
    g_auto(Pair) earlier = {};
    g_auto(Pair) later = {};
    if (!pair_take(&earlier, first, other, agreeing, error) ||
        !pair_take(&later, first, other, differing, error))
        return false;
    snapshot_note_gathered(later.first, earlier.first, earlier.other);
    return snapshots_compare(later.first, later.other, allowance, &found, error) &&
           (found.count == 0 || refuse(later.first, other, &found, error));
}

static bool check_agreement(Snapshot *first, const Snapshot *other, GError **error)
{
    Allowance allowance = usual_allowance(first->binding);
    Difference found;
    if (!snapshots_compare(first, other, allowance, &found, error))
        return false;
    if (found.count == 0)
        return true;
    if (first->trips > allowance.roundings) {
        allowance.roundings = first->trips;
        if (!snapshots_compare(first, other, allowance, &found, error))
            return false;
    }
    return found.count == 0 ? check_gradual(first, other->variant, error)
                            : refuse(first, other->variant, &found, error);
}

static void note_outputs(Check *check, const Snapshot *snapshot, bool is_reference)
{
    for (guint i = 0; i < check->binding->count; i++) {
        const Values after = snapshot_values(snapshot, i);
        if (!arg_owns_memory(after.arg))
            continue;
        if (after.arg->fill == FILL_OUTPUT && !check->fill_remains)
            check->fill_remains = compare_finds_fill(after, check->fill);
        const Written written =
            is_reference ? compare_written(snapshot_values_before(snapshot, i), after) : 0;
        check->written[i] = MAX(check->written[i], written);
    }
}

static bool compare_variants(Check *check, GError **error)
{
    g_autoptr(Snapshot) reference = NULL;
    for (guint i = 0; i < check->binding->launch->count; i++) {
        if (!(check->variants >> i & 1))
            continue;
        g_autoptr(Snapshot) taken = snapshot_take(check->binding, i, check->trips, error);
        if (!taken || (reference && !check_agreement(reference, taken, error)) ||
            !expect_check(taken, error))
            return false;
        note_outputs(check, taken, !reference);
        if (!reference)
            reference = g_steal_pointer(&taken);
    }
    return true;
}

static bool invert_fill(Check *check, GError **error)
{
    check->fill = (guint8)~check->fill;
    for (guint i = 0; i < check->binding->count; i++) {
        const BoundArg *bound = &check->binding->args[i];
        if (bound->arg->fill != FILL_OUTPUT)
            continue;
        g_autoptr(Block) block = block_copy(bound->initial);
        for (size_t at = 0, size; (size = block_piece(block, at, bound->size)); at += size)
            memset(block->data + at, check->fill, size);
        if (!binding_swap(check->binding, i, &block, error))
            return false;
    }
    return true;
}

/* `enough` is the least that counts as proof. An expected file is proof by itself, and a single
 * kernel has nothing to agree with. */
static bool check_proof(const Check *check, Written enough, GError **error)
{
    static const char *const findings[] = {"was never written", "is all NaN",
                                           "is all infinite or NaN"};
    Binding *binding = check->binding;
    bool expected[ARG_LIMIT] = {};
    for (guint i = 0; i < binding->count; i++)
        expected[launch_owner(binding->launch, i)] |= binding->args[i].arg->expected != NULL;
    Written best = WROTE_NOTHING;
    for (guint i = 0; i < binding->count; i++) {
        const Arg *arg = binding->args[i].arg;
        if (arg->fill == FILL_OUTPUT && !expected[i] && check->written[i] < enough)
            return fail(error, ERROR_MISMATCH, "%s %s, which proves nothing", arg->name,
                        findings[check->written[i]]);
        best = MAX(best, check->written[i]);
    }
    if (launch_has_expectations(binding->launch))
        return true;
    binding->behaviour.changes_nothing = best == WROTE_NOTHING;
    return best >= enough || binding->launch->count == 1 ||
           fail(error, ERROR_MISMATCH, "%s, which proves nothing",
                best == WROTE_NOTHING ? "no buffer changed" : "no finite value was written");
}

static bool check_at(Binding *binding, unsigned variants, size_t trips, Written enough,
                     GError **error)
{
    Check check = {binding, variants, trips, .fill = UNWRITTEN_BYTE};
    if (!compare_variants(&check, error))
        return false;
    /* A value that was written can equal the fill. Under another fill it is the same value, while
     * one that was not written is not; the variants must agree under both. */
    if (check.fill_remains && !(invert_fill(&check, error) && compare_variants(&check, error) &&
                                invert_fill(&check, error)))
        return false;
    g_autoptr(GError) problem = NULL;
    return check_proof(&check, enough, &problem) ||
           mismatch(binding->launch, trips, problem->message, error);
}

/* The launches are repeated when slow, since a first launch may include compiling. */
bool check_choose_trips(Binding *binding, GError **error)
{
    if (!launch_has_trips(binding->launch))
        return true;
    Behaviour *behaviour = &binding->behaviour;
    for (guint i = 0; i < binding->launch->count; i++) {
        gint64 fastest = G_MAXINT64;
        for (int attempt = 0; attempt < SLOW_TRIP_ATTEMPTS && fastest > SLOW_TRIP_NANOSECONDS;
             attempt++) {
            LaunchTimes times;
            if (!binding_launch(binding, binding->build->kernels[i], 1, &times, error))
                return false;
            fastest = MIN(fastest, times.host);
        }
        behaviour->one_trip = MAX(behaviour->one_trip, fastest);
    }
    behaviour->first_trips = MIN(behaviour->one_trip > SLOW_TRIP_NANOSECONDS ? 2 : FIRST_TRIPS,
                                 binding->launch->max_trips);
    return binding_restore(binding, RESTORE_INPUTS, error);
}

bool check_first(Binding *binding, GError **error)
{
    const EmptyKernel *empty = binding->build->empty;
    return (!empty || empty_kernel_launch(empty, &binding->range, &(LaunchTimes){}, error)) &&
           check_choose_trips(binding, error) &&
           check_at(binding, (1U << binding->launch->count) - 1, binding->behaviour.first_trips,
                    WROTE_NUMBERS, error);
}

bool check_timed(Binding *binding, const size_t trips[VARIANT_LIMIT], GError **error)
{
    /* Calibration's long launches may have changed an input that the short ones left alone. */
    if (!binding_restore(binding, RESTORE_INPUTS, error))
        return false;
    const guint count = MIN(binding->launch->count, VARIANT_LIMIT);
    unsigned checked = 0;
    for (guint variant = 0; variant < count; variant++) {
        if (checked >> variant & 1)
            continue;
        /* More trips mean a cheaper variant, so the one with the most is the cheapest witness. */
        unsigned group = 0;
        guint witness = variant == 1 || count == 1 ? 0 : 1;
        for (guint other = 0; other < count; other++) {
            group |= (unsigned)(trips[other] == trips[variant]) << other;
            if (other != variant && trips[other] > trips[witness])
                witness = other;
        }
        checked |= group;
        /* A sum may rightly overflow over many trips; the first check has seen it finite. */
        if (!check_at(binding, group == 1U << variant ? group | 1U << witness : group,
                      trips[variant], WROTE_ONLY_NOT_FINITE, error))
            return false;
    }
    return true;
}
