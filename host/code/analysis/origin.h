/* Which loop of the source each loop of the code is, and how many of its trips a pass makes. */
#pragma once

#include "code/analysis/compiled.h"
#include "code/analysis/cost.h"

typedef struct {
    Position position;
    guint unrolled;
    bool written;  /* see CountedLoop */
    bool leftover; /* it only finishes the trips that a loop unrolled further left */
} Origin;

/* Whether a line of the source has a `for` or a `while`. */
bool opens_loop(const char *line);

/* One for each of the function's loops, by its number. */
Origin *origins_find(const Compiled *compiled, const Function *function);
