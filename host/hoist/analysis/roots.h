/* Where each pointer of a function can lead. */
#pragma once

#include "hoist/analysis/unit.h"

/* Gives the function's variables their roots. The queries below rely on that. */
void roots_find(const Function *function);

Roots pointer_roots(const Node *pointer);
Roots place_roots(const Node *place);

/* The first operand that is a pointer, or NULL. */
const Node *pointer_operand(const Node *node);

/* The variable that a place is, or is a part of; NULL when a pointer leads to it. */
Variable *place_variable(const Node *place);
