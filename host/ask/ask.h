/* Probes made from an expression, to ask whether it is hoisted. */
#pragma once

#include "run/record.h"

/* Two probes (Probe *) for each expression and type: one has the expression alone, and the other
 * has costly work that depends on it. Both lists end with NULL; no types stands for float. */
GPtrArray *ask_probes(const char *const *expressions, const char *const *types, GError **error);

/* Leaves one cell of each such two, under the first probe's name: the expression's own, unless it
 * is too cheap to judge alone. */
void ask_choose_cells(Run *run);
