/* Judges an ok cell from its samples. */
#pragma once

#include "verdict/verdict.h"

void judge_timing(const Cell *cell, Judgement *judgement);

/* What each round's launch of the variant cost, in the unit of Judgement.cost. */
double *timing_sample_costs(const Measurement *variant);
