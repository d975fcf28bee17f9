/* Builds a unit's trees from libclang's, without parentheses and implicit conversions. */
#pragma once

#include "hoist/analysis/unit.h"
#include "source/parse.h"

/* Where a node, or a pair of parentheses around it, stands. */
typedef struct {
    const File *file;
    unsigned start, end;
} Layer;

/* Tells whether the brace at this place was put there to test a span; such a block is read as one
 * more layer of the statement in it. */
typedef bool IsTrialBrace(const File *file, unsigned offset, void *data);

/* `is_trial_brace` may be NULL. */
Unit *unit_read(const Syntax *syntax, IsTrialBrace *is_trial_brace, void *data);
