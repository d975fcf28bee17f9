/* What each function reads and writes: its accesses of memory, and each node's effects and cost. */
#pragma once

#include "hoist/analysis/unit.h"

void effects_find(Unit *unit);

/* The accesses that a node and its subtree make; returns the first, and sets their number. */
const Access *effects_accesses(const Function *function, const Node *node, guint *count);

/* The value of an integer constant, when every build gives it the same. */
bool effects_constant(const Unit *unit, const Node *node, gint64 *value);

/* Whether the variable is assigned by name within the node. */
bool effects_assigns(const Node *node, const Variable *variable);
