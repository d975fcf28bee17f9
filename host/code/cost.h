/* Counts the instructions on the paths through a function and through a pass of each loop. */
#pragma once

#include "code/bound.h"

/* Which way a branch goes and how often a loop on data runs are not in the code. `least` and
 * `most` take the extremes; `usual` takes both sides of a branch as equally likely. */
typedef struct {
    double least, usual, most;
    double accesses; /* of memory, counted as `usual` is */
} Cost;

Cost cost_add(Cost a, Cost b);
Cost cost_times(Cost cost, double factor);
/* The cost of a choice between `count` ways that cost `others`, and one more. */
Cost cost_either(Cost others, guint count, Cost way);

typedef struct {
    Graph *graph;
    GPtrArray *loops; /* Loop * */
    Bound *bounds;    /* by a loop's number */
    Cost *passes;     /* by a loop's number: one pass, with inner loops and calls */
    Cost whole;

} Function;

/* Analyses the function at `label`, and those that it calls. Errors say why it cannot. */
Function *function_new(const Listing *listing, const char *label, GError **error);
void function_free(Function *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_free)
