/* One function's basic blocks and the edges between them. */
#pragma once

#include "code/readers/listing.h"

enum { BLOCK_LIMIT = 4096 };

typedef struct Loop Loop;

typedef struct Block {
    guint number;     /* its place in Graph.blocks */
    guint first, end; /* its instructions in the listing */
    bool leaves;      /* the function may end here */
    GPtrArray *successors, *predecessors;
    Loop *loop; /* the innermost that holds it, or NULL; see loops.h */
} Block;

typedef struct {
    const Listing *listing;
    Block *entry;
    GPtrArray *blocks; /* those that can be reached, in the listing's order */
} Graph;

/* The function that starts at `label`. Errors say why it cannot be followed. */
Graph *graph_new(const Listing *listing, const char *label, GError **error);
void graph_free(Graph *graph);

/* A set of blocks is an array with a flag for each block's number. */
bool *graph_new_set(const Graph *graph);

typedef enum { FORWARD, BACKWARD } Direction;

/* The blocks that one or more edges lead to from `start`, without a step outside `within`, which
 * is NULL for the whole graph. */
bool *graph_reach(const Graph *graph, const Block *start, Direction direction, const bool *within);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)
