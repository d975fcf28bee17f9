/* What ends a loop, read from the test at its exit. */
#pragma once

#include "code/analysis/loops.h"
#include "code/analysis/trace.h"

/* In rising order of how much is known. */
typedef enum {
    BOUND_UNKNOWN,   /* the data decide, or no counter was found */
    BOUND_REMAINDER, /* it finishes the few trips that an unrolled loop left over */
    BOUND_CONSTANT,
    BOUND_ARGUMENT, /* a counter runs up to, or down from, an argument of the kernel */
} BoundKind;

typedef struct {
    BoundKind kind;
    gint64 step;   /* the trips in a pass, which is the unrolling; 1 without a counter */
    gint64 passes; /* BOUND_CONSTANT only */
    bool scaled;   /* the argument is multiplied or shifted, so a step need not be a trip */
} Bound;

Bound bound_of(const Tracer *tracer, const Loop *loop);
