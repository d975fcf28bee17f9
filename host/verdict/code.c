#include "verdict/code.h"

#include "verdict/rule.h"

/* Register allocation and the way a loop is closed move a count by this much. */
static const double INCIDENTAL_INSTRUCTIONS = 1;

static const double INCIDENTAL_SHARE = 0.02;
static const double CLEAR_FACTOR = 1.3;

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

/* Without a control the verdict is about time, of which a count shows only a part. */
static const char *doubt_about_pair(const Measurement *plain, const Measurement *hand,
                                    Verdict verdict)
{
    Judgement cheapest = {0};
    apply_rule(plain->loop_least, hand->loop_least, 0, &cheapest);
    if (plain->loop_guessed || hand->loop_guessed)
        return "it depends on how often a loop runs, which the code does not show";
    if (cheapest.verdict != verdict)
        return "it depends on which branches are taken, which the code does not show";
    const Measurement *winner = verdict == VERDICT_SLOWER ? plain : hand;
    const Measurement *loser = winner == plain ? hand : plain;
    const bool accesses_matter = verdict == VERDICT_SAME
                                     ? plain->loop_accesses + hand->loop_accesses > 0
                                     : 2 * winner->loop_accesses > loser->loop_accesses;
    if (accesses_matter)
        return "it depends on what the memory accesses cost, which the code does not show";
    if (verdict != VERDICT_SAME && loser->loop_work < CLEAR_FACTOR * winner->loop_work)
        return "the counts differ too little to tell which is faster";
    return NULL;
}

static const char *doubt_about_share(const Judgement *judgement)
{
    const double *cost = judgement->cost;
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
            ? doubt_about_share(judgement)
            : doubt_about_pair(&variants[ROLE_PLAIN], &variants[ROLE_HAND], judgement->verdict);
    if (doubt) {
        judgement->verdict = VERDICT_UNCLEAR;
        judgement->reason = doubt;
    }
}
