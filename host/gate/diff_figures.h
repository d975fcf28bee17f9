/* Whether a cell's figures moved by more than they do from one run to the next. docs/gate.md gives
 * the rules and their margins. */
#pragma once

#include "gate/diff_cell.h"

/* Compares two ok cells that ask the same question, and appends the grounds to `reason`. */
Change diff_figures(const Answer *earlier, const Answer *later, GString *reason);
