#include "verdict/rule.h"

/* Each pair of limits overlaps, so that a ratio on the border still gets one of two true answers
 * and does not stay unclear for ever. */
static constexpr double DIFFERENT_ABOVE = 1.10;
static constexpr double SAME_BELOW = 1.15;
static constexpr double NO_ABOVE_SHARE = 0.60;
static constexpr double PARTIAL_BELOW_SHARE = 0.70;
/* A control must cost this much more, or it has not shown that there was anything to save. */
static constexpr double CONTROL_DEARER = 1.25;

static void decide(Judgement *judgement, Verdict verdict, const char *reason)
{
    judgement->verdict = verdict;
    judgement->reason = reason;
    judgement->settled = true;
}

static void judge_pair(Interval speedup, Judgement *judgement)
{
    if (speedup.low > 1 / SAME_BELOW && speedup.high < SAME_BELOW)
        decide(judgement, VERDICT_SAME, NULL);
    else if (speedup.low > DIFFERENT_ABOVE)
        decide(judgement, VERDICT_FASTER, NULL);
    else if (speedup.high < 1 / DIFFERENT_ABOVE)
        decide(judgement, VERDICT_SLOWER, NULL);
}

static void judge_against_control(const Ratios *ratios, Judgement *judgement)
{
    const Interval speedup = ratios->plain_over_hand;
    if (ratios->control_over_hand.low <= CONTROL_DEARER) {
        if (ratios->control_over_hand.high < CONTROL_DEARER * DIFFERENT_ABOVE)
            decide(judgement, VERDICT_UNCLEAR,
                   speedup.middle < SAME_BELOW
                       ? "control is no dearer than hand, so there is little to gain here"
                       : "control is no dearer than hand, so it does not show what the compiler "
                         "saves");
    } else if (speedup.high < SAME_BELOW && ratios->control_over_plain.low > CONTROL_DEARER) {
        decide(judgement, VERDICT_YES, NULL);
    } else if (speedup.low > DIFFERENT_ABOVE && ratios->share_left.low > NO_ABOVE_SHARE) {
        decide(judgement, VERDICT_NO, NULL);
    } else if (speedup.low > DIFFERENT_ABOVE && ratios->share_left.high < PARTIAL_BELOW_SHARE) {
        decide(judgement, VERDICT_PARTIAL, NULL);
    } else if (speedup.high < SAME_BELOW && ratios->control_over_plain.high < CONTROL_DEARER) {
        decide(judgement, VERDICT_UNCLEAR, "the three variants cost too nearly the same");
    }
}

void rule_apply(const Ratios *ratios, Judgement *judgement)
{
    judgement->verdict = VERDICT_UNCLEAR;
    judgement->reason = "too noisy";
    judgement->settled = false;
    if (ratios->has_control)
        judge_against_control(ratios, judgement);
    else
        judge_pair(ratios->plain_over_hand, judgement);
}

double rule_share_left(double plain, double hand, double control)
{
    return (plain - hand) / MAX(control - hand, 1e-9 * hand + 1e-300);
}
