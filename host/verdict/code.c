#include "verdict/code.h"

#include "verdict/rule.h"

static Interval exactly(double value)
{
    return (Interval){value, value, value};
}

void judge_code(const Cell *cell, Judgement *judgement)
{
    const Role roles = cell_has_control(cell) ? ROLE_COUNT : ROLE_CONTROL;
    double *cost = judgement->cost;
    for (Role role = 0; role < roles; role++) {
        if (cell->variants[role].loop_work <= 0) {
            judgement->reason = "no loop was found";
            return;
        }
        cost[role] = cell->variants[role].loop_work;
    }
    const Ratios ratios = {
        .plain_over_hand = exactly(cost[ROLE_PLAIN] / cost[ROLE_HAND]),
        .has_control = cell_has_control(cell),
        .control_over_hand = exactly(cost[ROLE_CONTROL] / cost[ROLE_HAND]),
        .control_over_plain = exactly(cost[ROLE_CONTROL] / cost[ROLE_PLAIN]),
        .share_left =
            exactly(rule_share_left(cost[ROLE_PLAIN], cost[ROLE_HAND], cost[ROLE_CONTROL])),
    };
    rule_apply(&ratios, judgement);
}
