#include "gate/diff_figures.h"

#include <math.h>
#include <string.h>

#include "run/identity.h"
#include "verdict/timing.h"

/* The factors by which figures must move. A run's own interval does not cover what differs from
 * run to run: a neighbour on a CPU's core slows busy loops and hardly touches idle ones. */
typedef struct {
    double with_control; /* plain against hand, and against control too */
    double pair;         /* plain against hand, where nothing else bears it out */
    double absolute;     /* a variant against its earlier self */
} Margins;

static const Margins OWN_CLOCK = {1.2, 1.25, 1.75};
static const Margins SHARED_CORES = {1.75, 2.5, 3};
static const Margins COUNTED = {1.3, 1.3, 1.75};
/* No neighbour moves plain against hand this far. */
static const double WIDE_MARGIN = 4;
/* Nanoseconds. Even the fastest of longer launches includes other processes' turns on a core. */
static const double TIME_SLICE = 2e6;
static const double TIME_SLICED_FACTOR = 2;
static const gint64 SPILL_GROWTH = 2;

/* A variant's cost in its fastest sample, which was disturbed the least. */
typedef struct {
    double net, gross; /* without and with the launch's overhead */
    bool time_sliced;
} Pace;

typedef struct {
    const Run *run;
    const Cell *cell;
    const Judgement *judgement;
    const Margins *margins;
    Role roles;
    bool known; /* the members below */
    Pace pace[ROLE_COUNT];
    Interval over_hand, over_control; /* plain's cost over theirs, by every way of reading it */
} Figures;

static bool shares_cores(const Answer *answer)
{
    return answer->run->device.type == DEVICE_CPU || answer->cell->clock == CLOCK_HOST;
}

static Pace pace_of(const Answer *answer, Role role)
{
    if (answer->cell->evidence == EVIDENCE_CODE)
        return (Pace){answer->judgement.cost[role], answer->judgement.cost[role], false};
    const Measurement *variant = &answer->cell->variants[role];
    const GArray *samples = variant->samples;
    guint fastest = 0;
    for (guint i = 1; i < samples->len; i++)
        if (g_array_index(samples, gint64, i) < g_array_index(samples, gint64, fastest))
            fastest = i;
    const double time = MAX((double)g_array_index(samples, gint64, fastest), 1);
    g_autofree double *costs = timing_sample_costs(variant);
    return (Pace){costs[fastest], time / (double)MAX(variant->trips, 1),
                  shares_cores(answer) && time > TIME_SLICE};
}

static Interval plain_over(const Figures *figures, Role role)
{
    const double typical = figures->judgement->cost[ROLE_PLAIN] / figures->judgement->cost[role];
    const double quietest = figures->pace[ROLE_PLAIN].gross / figures->pace[role].gross;
    return (Interval){MIN(typical, quietest), typical, MAX(typical, quietest)};
}

static Figures figures_of(const Answer *answer, const Margins *margins)
{
    const Judgement *judgement = &answer->judgement;
    Figures figures = {.run = answer->run,
                       .cell = answer->cell,
                       .judgement = judgement,
                       .margins = margins,
                       .roles = cell_has_control(answer->cell) ? ROLE_COUNT : ROLE_CONTROL,
                       .known = judgement->has_speedup || answer->cell->evidence == EVIDENCE_CODE};
    for (Role role = 0; role < figures.roles; role++)
        figures.known = figures.known && judgement->cost[role] > 0;
    if (!figures.known)
        return figures;
    for (Role role = 0; role < figures.roles; role++)
        figures.pace[role] = pace_of(answer, role);
    figures.over_hand = plain_over(&figures, ROLE_HAND);
    if (figures.roles == ROLE_COUNT)
        figures.over_control = plain_over(&figures, ROLE_CONTROL);
    if (judgement->has_speedup)
        figures.over_hand = (Interval){MIN(figures.over_hand.low, judgement->speedup.low),
                                       judgement->speedup.middle,
                                       MAX(figures.over_hand.high, judgement->speedup.high)};
    return figures;
}

/* How well plain fares; 0 when the verdict does not say. */
static int merit(const Figures *figures)
{
    static const int merits[VERDICT_UNCLEAR + 1] = {
        [VERDICT_YES] = 3,    [VERDICT_PARTIAL] = 2, [VERDICT_NO] = 1,
        [VERDICT_SLOWER] = 3, [VERDICT_SAME] = 2,    [VERDICT_FASTER] = 1};
    return merits[figures->judgement->verdict];
}

/* Whether costs compare directly, and not only as ratios. */
static bool same_conditions(const Figures *a, const Figures *b)
{
    const GArray *one = a->cell->global, *other = b->cell->global;
    return a->cell->evidence == EVIDENCE_CODE ||
           (run_same_machine(a->run, b->run) && a->cell->clock == b->cell->clock &&
            a->run->device.compute_units == b->run->device.compute_units &&
            one->len == other->len &&
            (one->len == 0 || memcmp(one->data, other->data, one->len * sizeof(gint64)) == 0));
}

static bool slowed_by(const Figures *from, const Figures *to, Role role, double factor)
{
    return same_conditions(from, to) && !to->cell->variants[role].flat &&
           to->pace[role].net >= factor * from->pace[role].gross;
}

static bool much_slower(const Figures *from, const Figures *to, Role role)
{
    return slowed_by(from, to, role,
                     to->margins->absolute * (to->pace[role].time_sliced ? TIME_SLICED_FACTOR : 1));
}

/* Each ground says whether `to` is worse than `from`; the other way round, it has improved. */
static bool plain_fell_behind(const Figures *from, const Figures *to)
{
    if (!from->known || !to->known)
        return false;
    const Margins *margins = to->margins;
    const double against_hand = to->over_hand.low / from->over_hand.high;
    /* A word on the border, or none, must not hide a collapse. But `no` cannot get worse. */
    if (merit(to) == 0 || merit(to) >= merit(from))
        return from->judgement->verdict != VERDICT_NO && to->judgement->verdict != VERDICT_YES &&
               against_hand >= WIDE_MARGIN && much_slower(from, to, ROLE_PLAIN);
    if (to->roles == ROLE_COUNT &&
        MIN(against_hand, to->over_control.low / from->over_control.high) >= margins->with_control)
        return true;
    /* The gap also opens when hand gets faster, which harms nobody. So most of it must be plain's
     * own loss, or be too wide to leave unsaid where times do not compare. */
    return same_conditions(from, to) ? against_hand >= margins->pair &&
                                           slowed_by(from, to, ROLE_PLAIN, sqrt(margins->pair))
                                     : against_hand >= WIDE_MARGIN;
}

/* The verdict looks no worse for this, but hand is the kernel that a careful author ships. */
static bool hand_fell_behind(const Figures *from, const Figures *to)
{
    return from->known && to->known && to->cell->evidence == EVIDENCE_TIMING &&
           from->over_hand.low / to->over_hand.high >= to->margins->pair &&
           much_slower(from, to, ROLE_HAND);
}

/* The control may well stay as it was, as when a compiler sinks hoisted work back into the loop.
 * Unrolling alone moves the count of a short loop, so code needs the wide margin. */
static bool both_slowed(const Figures *from, const Figures *to)
{
    bool slowed = from->known && to->known;
    for (Role role = 0; role < ROLE_CONTROL && slowed; role++)
        slowed = to->cell->evidence == EVIDENCE_CODE ? slowed_by(from, to, role, WIDE_MARGIN)
                                                     : much_slower(from, to, role);
    return slowed;
}

/* Some compilers count an array that left the registers as private memory, not as a spill. Only
 * their code says so: the figure that drivers report can be a constant. */
static gint64 spilled(const Figures *figures, const Figures *other, Role role)
{
    const Measurement *own = &figures->cell->variants[role], *twin = &other->cell->variants[role];
    const bool spills_known =
        own->resources.spill_bytes != UNKNOWN && twin->resources.spill_bytes != UNKNOWN;
    const bool private_known = figures->cell->evidence == EVIDENCE_CODE &&
                               own->resources.private_bytes != UNKNOWN &&
                               twin->resources.private_bytes != UNKNOWN;
    const gint64 spills = spills_known ? own->resources.spill_bytes : 0;
    return private_known ? MAX(spills, own->resources.private_bytes) : spills;
}

/* ROLE_CONTROL when neither plain's nor hand's spills began or more than doubled. A control is
 * written to be dear, and nobody ships one. */
static Role newly_spilling(const Figures *from, const Figures *to)
{
    Role role = 0;
    for (; role < ROLE_CONTROL; role++) {
        const gint64 was = spilled(from, to, role), is = spilled(to, from, role);
        if (is > 0 && (is - 1) / SPILL_GROWTH >= was)
            break;
    }
    return role;
}

static bool spills_grew(const Figures *from, const Figures *to)
{
    return newly_spilling(from, to) != ROLE_CONTROL;
}

static char *tell_ratio(const Figures *before, const Figures *after, bool worse)
{
    (void)worse;
    if (after->cell->evidence == EVIDENCE_TIMING)
        return g_strdup_printf("plain/hand %.3g -> %.3g", before->over_hand.middle,
                               after->over_hand.middle);
    return g_strdup_printf("plain/hand %.4g/%.4g -> %.4g/%.4g instructions",
                           before->pace[ROLE_PLAIN].net, before->pace[ROLE_HAND].net,
                           after->pace[ROLE_PLAIN].net, after->pace[ROLE_HAND].net);
}

static double pace_change(const Figures *before, const Figures *after, Role role, bool worse)
{
    const double slowing = after->pace[role].net / before->pace[role].net;
    return worse ? slowing : 1 / slowing;
}

static char *tell_hand(const Figures *before, const Figures *after, bool worse)
{
    return g_strdup_printf("hand became %.1fx %s", pace_change(before, after, ROLE_HAND, worse),
                           worse ? "slower" : "faster");
}

static char *tell_both(const Figures *before, const Figures *after, bool worse)
{
    double factor = INFINITY;
    for (Role role = 0; role < ROLE_CONTROL; role++)
        factor = fmin(factor, pace_change(before, after, role, worse));
    return g_strdup_printf("both became %.1fx %s", factor, worse ? "slower" : "faster");
}

static char *tell_spills(const Figures *before, const Figures *after, bool worse)
{
    const Role role = worse ? newly_spilling(before, after) : newly_spilling(after, before);
    return g_strdup_printf("%s spills %" G_GINT64_FORMAT " bytes, was %" G_GINT64_FORMAT,
                           role_names[role], spilled(after, before, role),
                           spilled(before, after, role));
}

static bool tell_grounds(const Figures *before, const Figures *after, bool worse, bool illegal,
                         GString *reason)
{
    static const struct {
        bool (*holds)(const Figures *from, const Figures *to);
        char *(*tell)(const Figures *before, const Figures *after, bool worse);
        bool blames_optimiser;
    } grounds[] = {{plain_fell_behind, tell_ratio, true},
                   {hand_fell_behind, tell_hand, false},
                   {both_slowed, tell_both, false},
                   {spills_grew, tell_spills, false}};
    bool moved = false;
    for (size_t i = 0; i < G_N_ELEMENTS(grounds); i++) {
        if ((illegal && grounds[i].blames_optimiser) ||
            !grounds[i].holds(worse ? before : after, worse ? after : before))
            continue;
        g_autofree char *words = grounds[i].tell(before, after, worse);
        g_string_append_printf(reason, "%s%s", moved ? "; " : "", words);
        moved = true;
    }
    return moved;
}

/* Whether the figures rule out a change, though one side's verdict is unclear. */
static bool figures_agree(const Figures *a, const Figures *b)
{
    return a->known && b->known &&
           a->over_hand.high < a->margins->with_control * b->over_hand.low &&
           b->over_hand.high < a->margins->with_control * a->over_hand.low;
}

Change diff_figures(const Answer *earlier, const Answer *later, GString *reason)
{
    const Margins *margins = later->cell->evidence == EVIDENCE_CODE         ? &COUNTED
                             : shares_cores(earlier) || shares_cores(later) ? &SHARED_CORES
                                                                            : &OWN_CLOCK;
    const Figures before = figures_of(earlier, margins), after = figures_of(later, margins);
    const bool illegal = later->probe->illegal != NULL;
    if (tell_grounds(&before, &after, true, illegal, reason))
        return CHANGE_REGRESSED;
    if (illegal && (plain_fell_behind(&before, &after) || plain_fell_behind(&after, &before))) {
        g_string_append_printf(reason,
                               "neither better nor worse, as optimising this is illegal: %s",
                               later->probe->illegal);
        return CHANGE_INCOMPARABLE;
    }
    if (tell_grounds(&before, &after, false, illegal, reason))
        return CHANGE_IMPROVED;
    if (merit(&before) == merit(&after))
        return CHANGE_UNCHANGED;
    if ((merit(&before) && merit(&after)) || figures_agree(&before, &after)) {
        g_string_append(reason, "plain's cost moved too little to count");
        return CHANGE_UNCHANGED;
    }
    g_string_append_printf(reason, "%s unclear: %s", merit(&after) ? "was" : "now",
                           (merit(&after) ? earlier : later)->judgement.reason);
    return CHANGE_INCOMPARABLE;
}
