/* The rewrites. Each adds its findings in the context's function. */
#pragma once

#include "hoist/rewrites/draft.h"

typedef void Rewrite(Context *context);

void rewrite_sums(Context *context);
void rewrite_invariants(Context *context);
void rewrite_helpers(Context *context);
void rewrite_divisions(Context *context);
void rewrite_reciprocals(Context *context);
void rewrite_groupings(Context *context);
void rewrite_restrict(Context *context);
void rewrite_unrolling(Context *context);

/* Puts what a draft assumes into the kernel's parameters. */
void restrict_declare(Draft *draft);

/* Edits of the original that make the draft's sites seem to change, without changing any value. */
const Draft *control_for(const Draft *draft);
