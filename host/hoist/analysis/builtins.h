/* What OpenCL C's built-in functions do, by their names. */
#pragma once

#include "hoist/analysis/unit.h"

typedef struct {
    Effects effects;
    unsigned cost;
    bool reads, writes; /* through each pointer that it is given */
    bool is_known;      /* anything else may do anything */
    bool is_collective; /* its result comes from other work-items */
} Builtin;

Builtin builtin_named(const char *name);
