/* The one rule that turns ratios of cost into a verdict, for timing and for code alike. */
#pragma once

#include "verdict/verdict.h"

/* Confidence intervals; exact evidence has low == high. */
typedef struct {
    Interval plain_over_hand;
    bool has_control;
    Interval control_over_hand;
    Interval control_over_plain;
    Interval share_left; /* (plain - hand) / (control - hand) */
} Ratios;

/* Sets the verdict, the reason and whether it is settled. */
void rule_apply(const Ratios *ratios, Judgement *judgement);

/* The share of the control's extra cost that plain still pays. */
double rule_share_left(double plain, double hand, double control);
