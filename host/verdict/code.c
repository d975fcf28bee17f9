#include "verdict/code.h"

#include "verdict/rule.h"

/* Register allocation and the way a loop is closed move a count by this much. */
static constexpr double INCIDENTAL_INSTRUCTIONS = 1;

static constexpr double INCIDENTAL_SHARE = 0.02;
static constexpr double CLEAR_FACTOR = 1.3;

static Interval exactly(double value)
{
    return (Interval){value, value, value};
}

static void apply_rule(double plain, double hand, double control, Judgement *judgement)
{
    if (ABS(plain - hand) <= INCIDENTAL_INSTRUCTIONS)
        plain = hand;
    const Ratios ratios = {.plain_over_hand = exactly(plain / hand),
                           .has_control = control > 0,
                           .control_over_hand = exactly(control / hand),
                           .control_over_plain = exactly(control / plain),
                           .share_left = exactly(rule_share_left(plain, hand, control))};
    rule_apply(&ratios, judgement);
}

static const char MEMORY_DECIDES[] =
    "it depends on what the memory accesses cost, which the code does not show";

static bool is_below(gint64 figure, gint64 other)
{
    return figure != UNKNOWN && other != UNKNOWN && figure < other;
}

const char *code_handicap(const Measurement *own, const Measurement *other)
{
    const Resources *mine = &own->resources, *theirs = &other->resources;
    if (own->loop_accesses > other->loop_accesses)
        return MEMORY_DECIDES;
    if (is_below(theirs->spill_bytes, mine->spill_bytes))
        return "it depends on what the spills cost, which the code does not show";
    if (is_below(mine->simd_width, theirs->simd_width))
        return "it depends on what the narrower SIMD width costs, which the code does not show";
    return is_below(mine->occupancy, theirs->occupancy)
               ? "it depends on what the lower occupancy costs, which the code does not show"
               : NULL;
}

/* Without a control the verdict is about time, of which a count shows only a part. One access can
 * cost as much as many, by its pattern, so the variant that wins may have none. */
static const char *doubt_about_pair(const Measurement *plain, const Measurement *hand,
                                    Verdict verdict)
{
    Judgement cheapest = {};
    apply_rule(plain->loop_least, hand->loop_least, 0, &cheapest);
    if (plain->loop_guessed || hand->loop_guessed)
        return "it depends on how often a loop runs, which the code does not show";
    if (cheapest.verdict != verdict)
        return "it depends on which branches are taken, which the code does not show";
    const Measurement *winner = verdict == VERDICT_SLOWER ? plain : hand;
    const Measurement *loser = winner == plain ? hand : plain;
    if (winner->loop_accesses > 0)
        return MEMORY_DECIDES;
    if (code_handicap(winner, loser))
        return code_handicap(winner, loser);
    if (verdict == VERDICT_SAME)
        return code_handicap(loser, winner);
    return loser->loop_work < CLEAR_FACTOR * winner->loop_work
               ? "the counts differ too little to tell which is faster"
               : NULL;
}

/* A control shows whether work is still there, whatever it costs. But equal counts do not show that
 * there is nothing to gain. */
static const char *doubt_with_control(const Measurement *variants, const Judgement *judgement)
{
    const Measurement *plain = &variants[ROLE_PLAIN], *hand = &variants[ROLE_HAND];
    const double *cost = judgement->cost;
    if (judgement->verdict == VERDICT_UNCLEAR && plain->loop_accesses > 0)
        return plain->loop_accesses > hand->loop_accesses
                   ? "plain has more memory accesses in a trip than hand, and the code does not "
                     "show what they cost"
                   : MEMORY_DECIDES;
    if (judgement->verdict == VERDICT_YES || judgement->verdict == VERDICT_UNCLEAR)
        return code_handicap(plain, hand);
    return judgement->verdict == VERDICT_PARTIAL &&
                   rule_share_left(cost[ROLE_PLAIN], cost[ROLE_HAND], cost[ROLE_CONTROL]) <
                       INCIDENTAL_SHARE
               ? "plain has so little of the control's work that its loop may only differ in form"
               : NULL;
}

void judge_code(const Cell *cell, Judgement *judgement)
{
    const Role roles = MAX(cell_variant_count(cell), 1);
    const Measurement *variants = cell->variants;
    for (Role role = 0; role < roles; role++) {
        if (variants[role].loop_work <= 0) {
            judgement->reason = "no loop was found";
            return;
        }
        judgement->cost[role] = variants[role].loop_work;
    }
    if (roles == 1)
        return;
    apply_rule(variants[ROLE_PLAIN].loop_work, variants[ROLE_HAND].loop_work,
               variants[ROLE_CONTROL].loop_work, judgement);
    const char *doubt =
        roles == ROLE_COUNT
            ? doubt_with_control(variants, judgement)
            : doubt_about_pair(&variants[ROLE_PLAIN], &variants[ROLE_HAND], judgement->verdict);
    if (doubt) {
        judgement->verdict = VERDICT_UNCLEAR;
        judgement->reason = doubt;
    }
}
