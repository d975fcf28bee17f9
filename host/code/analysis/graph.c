#include "code/analysis/graph.h"

#include "base/error.h"

static bool ends_block(const Instruction *instruction)
{
    return instruction->flow != FLOW_NEXT && instruction->flow != FLOW_CALL;
}

static void block_free(void *data)
{
    Block *block = data;
    g_ptr_array_unref(block->successors);
    g_ptr_array_unref(block->predecessors);
    g_free(block);
}

/* Every label starts a block, so blocks never overlap. */
static Block *block_at(Graph *graph, GHashTable *starts, guint first)
{
    Block *block = g_hash_table_lookup(starts, GUINT_TO_POINTER(first));
    if (block)
        return block;
    const Listing *listing = graph->listing;
    guint end = first + 1;
    while (end < listing->instructions->len && !listing_at(listing, end)->label &&
           !ends_block(listing_at(listing, end - 1)))
        end++;
    block = g_new(Block, 1);
    *block = (Block){.first = first,
                     .end = end,
                     .successors = g_ptr_array_new(),
                     .predecessors = g_ptr_array_new()};
    g_hash_table_insert(starts, GUINT_TO_POINTER(first), block);
    g_ptr_array_add(graph->blocks, block);
    return block;
}

static void add_edge(Block *from, Block *to)
{
    if (g_ptr_array_find(from->successors, to, NULL))
        return;
    g_ptr_array_add(from->successors, to);
    g_ptr_array_add(to->predecessors, from);
}

static bool add_edges(Graph *graph, GHashTable *starts, Block *block, GError **error)
{
    const Instruction *last = listing_at(graph->listing, block->end - 1);
    guint target = 0;
    if (last->flow == FLOW_UNKNOWN ||
        (last->flow == FLOW_JUMP && !listing_find(graph->listing, last->target, &target)))
        return fail(error, ERROR_UNSUPPORTED, "it jumps to a computed address");
    if (last->flow == FLOW_JUMP)
        add_edge(block, block_at(graph, starts, target));
    block->leaves = last->flow == FLOW_END;
    if (ends_block(last) && !last->guard)
        return true;
    if (block->end == graph->listing->instructions->len)
        return fail(error, ERROR_UNSUPPORTED, "its listing is cut short");
    add_edge(block, block_at(graph, starts, block->end));
    return true;
}

static int compare_blocks(const void *a, const void *b)
{
    const guint first = (*(Block *const *)a)->first, second = (*(Block *const *)b)->first;
    return (first > second) - (first < second);
}

Graph *graph_new(const Listing *listing, const char *label, GError **error)
{
    guint start = 0;
    if (!listing_find(listing, label, &start)) {
        fail(error, ERROR_UNSUPPORTED, "it calls a function that is not in the listing");
        return NULL;
    }
    g_autoptr(Graph) graph = g_new(Graph, 1);
    *graph = (Graph){.listing = listing, .blocks = g_ptr_array_new_with_free_func(block_free)};
    g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL);
    graph->entry = block_at(graph, starts, start);
    for (guint i = 0; i < graph->blocks->len; i++) {
        if (i == BLOCK_LIMIT) {
            fail(error, ERROR_UNSUPPORTED, "it is past the limit of %d basic blocks", BLOCK_LIMIT);
            return NULL;
        }
        if (!add_edges(graph, starts, graph->blocks->pdata[i], error))
            return NULL;
    }
    g_ptr_array_sort(graph->blocks, compare_blocks);
    for (guint i = 0; i < graph->blocks->len; i++)
        ((Block *)graph->blocks->pdata[i])->number = i;
    return g_steal_pointer(&graph);
}

void graph_free(Graph *graph)
{
    g_ptr_array_unref(graph->blocks);
    g_free(graph);
}

bool *graph_new_set(const Graph *graph)
{
    return g_new0(bool, graph->blocks->len);
}

bool *graph_reach(const Graph *graph, const Block *start, Direction direction, const bool *within)
{
    bool *reached = graph_new_set(graph);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, graph->blocks->pdata[start->number]);
    for (guint i = 0; i < pending->len; i++) {
        const Block *block = pending->pdata[i];
        const GPtrArray *edges = direction == FORWARD ? block->successors : block->predecessors;
        for (guint k = 0; k < edges->len; k++) {
            Block *next = edges->pdata[k];
            if (reached[next->number] || (within && !within[next->number]))
                continue;
            reached[next->number] = true;
            g_ptr_array_add(pending, next);
        }
    }
    return reached;
}
