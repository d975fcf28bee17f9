#include "measure/check.h"

#include <string.h>

#include "base/error.h"
#include "measure/compare.h"
#include "measure/inputs.h"

/* A kernel whose single trip takes this long gets fewer, to stay clear of any watchdog. */
static const gint64 SLOW_TRIP_NANOSECONDS = 20000000;

typedef struct {
    guint8 *slots[ARG_LIMIT];
} Outputs;

static void outputs_clear(Outputs *outputs)
{
    for (size_t i = 0; i < ARG_LIMIT; i++)
        g_free(outputs->slots[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outputs, outputs_clear)

static Contents contents_of(const BoundArg *slot)
{
    return (Contents){slot->arg, slot->size, slot->initial};
}

static guint64 output_slots(const Binding *binding)
{
    guint64 slots = 0;
    for (unsigned i = 0; i < binding->count; i++)
        slots |= (guint64)(binding->slots[i].arg->fill == FILL_OUTPUT) << i;
    return slots;
}

static bool capture(Binding *binding, Role role, size_t trips, Outputs *outputs, GError **error)
{
    LaunchTimes times;
    if (!binding_restore(binding, output_slots(binding), error) ||
        !binding_launch(binding, binding->build->kernels[role], trips, &times, error))
        return false;
    for (unsigned i = 0; i < binding->count; i++) {
        const BoundArg *slot = &binding->slots[i];
        if (!slot->memory.handle)
            continue;
        if (!outputs->slots[i])
            outputs->slots[i] = g_malloc(slot->memory.bytes);
        if (!memory_read(binding->build->runtime, &slot->memory, outputs->slots[i], error))
            return false;
        if (memcmp(outputs->slots[i] + slot->size, slot->initial + slot->size, slot->guard) != 0)
            return fail(error, ERROR_MISMATCH,
                        "%s writes past the end of %s; is its arg line too short?",
                        role_names[role], slot->arg->name);
        if (slot->arg->fill != FILL_OUTPUT &&
            memcmp(outputs->slots[i], slot->initial, slot->size) != 0)
            binding->updated |= (guint64)1 << i;
    }
    return true;
}

/* `enough` is the least that counts as proof. */
static bool proves_something(const Binding *binding, const Outputs *outputs, Written enough,
                             GError **error)
{
    static const char *const findings[] = {"was never written", "is all NaN",
                                           "is all infinite or NaN"};
    Written best = WROTE_NOTHING;
    for (unsigned i = 0; i < binding->count; i++) {
        if (!outputs->slots[i])
            continue;
        const Contents contents = contents_of(&binding->slots[i]);
        const Written written = compare_written(&contents, outputs->slots[i]);
        if (contents.arg->fill == FILL_OUTPUT && written < enough)
            return fail(error, ERROR_MISMATCH, "%s %s, which proves nothing", contents.arg->name,
                        findings[written]);
        best = MAX(best, written);
    }
    return best >= enough ||
           fail(error, ERROR_MISMATCH, "%s, which proves nothing",
                best == WROTE_NOTHING ? "no buffer changed" : "no finite value was written");
}

static bool outputs_agree(const Binding *binding, const Outputs *first, const Outputs *second,
                          const char *const names[2], size_t trips, GError **error)
{
    for (unsigned i = 0; i < binding->count; i++) {
        if (!first->slots[i])
            continue;
        const Contents contents = contents_of(&binding->slots[i]);
        const double tolerance =
            compare_tolerance(contents.arg->type, binding->build->probe->tolerance, trips);
        if (!compare_outputs(&contents, (const guint8 *const[]){first->slots[i], second->slots[i]},
                             names, tolerance, error))
            return false;
    }
    return true;
}

/* Compares the variants whose bits are set in `roles` with the first of them. */
static bool check_together(Binding *binding, unsigned roles, size_t trips, Written enough,
                           GError **error)
{
    g_auto(Outputs) reference = {0};
    g_auto(Outputs) other = {0};
    const Role first = (Role)g_bit_nth_lsf(roles, -1);
    if (!capture(binding, first, trips, &reference, error))
        return false;
    for (Role role = first + 1; role < binding->build->roles; role++) {
        const char *const names[] = {role_names[first], role_names[role]};
        if (roles >> role & 1 && !(capture(binding, role, trips, &other, error) &&
                                   outputs_agree(binding, &reference, &other, names, trips, error)))
            return false;
    }
    return proves_something(binding, &reference, enough, error);
}

/* A one-byte result can equal the mark of an unwritten one. Another mark tells them apart. */
static bool remark_narrow_outputs(Binding *binding)
{
    bool any = false;
    for (unsigned i = 0; i < binding->count; i++) {
        const BoundArg *slot = &binding->slots[i];
        if (slot->arg->fill == FILL_OUTPUT && slot->arg->type->size <= 2) {
            memset(slot->initial, (guint8)~slot->initial[0], slot->size);
            any = true;
        }
    }
    return any;
}

static bool check_at(Binding *binding, unsigned roles, size_t trips, Written enough, GError **error)
{
    GError *problem = NULL;
    if (check_together(binding, roles, trips, enough, &problem))
        return true;
    if (problem->code == ERROR_MISMATCH && remark_narrow_outputs(binding)) {
        g_clear_error(&problem);
        if (check_together(binding, roles, trips, enough, &problem))
            return true;
    }
    if (problem->code == ERROR_MISMATCH && probe_trips_arg(binding->build->probe) >= 0)
        g_prefix_error(&problem, "at %zu trips, ", trips);
    g_propagate_error(error, problem);
    return false;
}

/* The launches are repeated when slow, since a first launch may include compiling. */
static bool choose_first_trips(Binding *binding, size_t *trips, GError **error)
{
    *trips = MIN(FIRST_TRIPS, binding->build->probe->max_trips);
    for (Role role = 0; role < binding->build->roles; role++) {
        LaunchTimes times = {.host = G_MAXINT64};
        for (int attempt = 0; attempt < 3 && times.host > SLOW_TRIP_NANOSECONDS; attempt++)
            if (!binding_launch(binding, binding->build->kernels[role], 1, &times, error))
                return false;
        if (times.host > SLOW_TRIP_NANOSECONDS)
            *trips = MIN(*trips, 2);
    }
    return binding_restore(binding, ~output_slots(binding), error);
}

bool check_first(Binding *binding, GError **error)
{
    const Build *build = binding->build;
    size_t trips = 0;
    LaunchTimes times;
    const bool ready = build->empty
                           ? empty_kernel_launch(build->empty, &binding->range, &times, error)
                           : choose_first_trips(binding, &trips, error);
    return ready && check_at(binding, (1U << build->roles) - 1, trips, WROTE_NUMBERS, error);
}

bool check_timed(Binding *binding, const size_t trips[ROLE_COUNT], GError **error)
{
    /* Calibration's long launches may have changed an input that the short ones left alone. */
    if (!binding_restore(binding, ~output_slots(binding), error))
        return false;
    unsigned checked = 0;
    for (Role role = 0; role < binding->build->roles; role++) {
        if (checked >> role & 1)
            continue;
        /* More trips mean a cheaper variant, so the one with the most is the cheapest witness. */
        unsigned group = 0;
        Role witness = role == ROLE_HAND ? ROLE_PLAIN : ROLE_HAND;
        for (Role other = 0; other < binding->build->roles; other++) {
            group |= (unsigned)(trips[other] == trips[role]) << other;
            if (other != role && trips[other] > trips[witness])
                witness = other;
        }
        checked |= group;
        /* A sum may rightly overflow over many trips; the first check has seen it finite. */
        if (!check_at(binding, group == 1U << role ? group | 1U << witness : group, trips[role],
                      WROTE_ONLY_NOT_FINITE, error))
            return false;
    }
    return true;
}
