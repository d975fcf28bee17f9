/* Judges an ok cell from the work that is left in its loops. */
#pragma once

#include "verdict/verdict.h"

void judge_code(const Cell *cell, Judgement *judgement);
