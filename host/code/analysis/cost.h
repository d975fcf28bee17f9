/* Counts the instructions on the paths through a function and through a pass of each loop. */
#pragma once

#include "code/analysis/bound.h"

/* Which way a branch goes is not in the code, so both extremes are kept. */
typedef struct {
    double least, most;
    double accesses;                        /* of memory, on the dearest path */
    bool guessed;                           /* a path has a loop whose count is not in the code */
    double loads, stores, divisions, calls; /* each on the path that has the most */
} Cost;

/* The instruction alone, without a function that it calls. */
Cost instruction_cost(const Instruction *instruction);
Cost cost_add(Cost a, Cost b);
Cost cost_times(Cost a, double factor);
Cost cost_either(Cost a, Cost b);

/* `least` is infinite. */
extern const Cost NO_WAY;

typedef struct {
    Graph *graph;
    GPtrArray *loops; /* Loop * */
    Bound *bounds;    /* by a loop's number */
    Cost *passes;     /* by a loop's number: one pass, with inner loops and calls */
    Cost *own_passes; /* the same without inner loops */
    Cost whole;
    GPtrArray *callees; /* Function *: all that a kernel reaches; NULL in those */
} Function;

/* Analyses the function at `label`, and those that it calls. Errors say why it cannot. */
Function *function_new(const Listing *listing, const char *label, GError **error);
void function_free(Function *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Function, function_free)
