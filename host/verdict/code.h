/* Judges an ok cell from the work that is left in its loops. */
#pragma once

#include "verdict/verdict.h"

/* What could make `own` slower than `other`, though it has no more instructions; or NULL. */
const char *code_handicap(const Measurement *own, const Measurement *other);

void judge_code(const Cell *cell, Judgement *judgement);
