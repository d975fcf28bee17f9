/* A function's loops, and how they nest. A backward branch alone makes no loop: only a cycle. */
#pragma once

#include "code/analysis/graph.h"

enum { NESTING_LIMIT = 16 };

struct Loop {
    Loop *parent;  /* or NULL */
    Block *header; /* a pass runs from here to here */
    bool *holds;   /* the set of its blocks, with those of the loops inside */
    guint number;  /* its place among the function's loops; a parent comes first */
};

/* Returns the Loop * of the graph, and sets each block's `loop`. */
GPtrArray *loops_find(Graph *graph, GError **error);

/* Whether an edge leads from `block` out of the loop, or the function may end there. */
bool loop_exits_at(const Loop *loop, const Block *block);

/* Whether `block` dominates the edges back to the header, so that every pass runs it. */
bool loop_always_runs(const Graph *graph, const Loop *loop, const Block *block);
