/* What the body of a macro may do. It is read from the tokens, since a hidden one has no tree. */
#pragma once

#include "hoist/analysis/unit.h"

/* One #define or #undef, whether or not it was skipped. */
typedef struct {
    const File *file;
    int name, body, end; /* its parameters lie between the first two */
} Definition;

/* Whether the body only computes one operand, from every parameter: no side effect, no load, no
 * condition, no trap and no change of rounding. `definitions` holds all of the unit's. */
bool macro_is_tame(const Unit *unit, const GArray *definitions, const Definition *definition);

/* The types of the body's literals and casts. */
const char *macro_types(Unit *unit, const Definition *definition);
