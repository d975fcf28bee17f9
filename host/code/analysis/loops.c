#include "code/analysis/loops.h"

#include "base/error.h"

static void loop_free(void *data)
{
    Loop *loop = data;
    g_free(loop->holds);
    g_free(loop);
}

static bool any_outside(const Loop *loop, const GPtrArray *blocks)
{
    for (guint i = 0; i < blocks->len; i++)
        if (!loop->holds[((const Block *)blocks->pdata[i])->number])
            return true;
    return false;
}

bool loop_exits_at(const Loop *loop, const Block *block)
{
    return loop->holds[block->number] && (block->leaves || any_outside(loop, block->successors));
}

/* A cycle with one way in is a natural loop, and that block dominates the rest. AMD's compiler
 * copies a loop's first test to before it, which makes a second way in; then the block that
 * tests for the end stands in for the header. */
static Block *choose_header(const Graph *graph, const Loop *loop)
{
    Block *entry = NULL, *exit = NULL;
    guint entries = 0;
    for (guint i = 0; i < graph->blocks->len; i++) {
        Block *block = graph->blocks->pdata[i];
        if (loop->holds[i] && (block == graph->entry || any_outside(loop, block->predecessors))) {
            entry = block;
            entries++;
        }
        if (loop_exits_at(loop, block))
            exit = block;
    }
    return entries > 1 && exit ? exit : entry;
}

/* The blocks that share a cycle with `block`, or NULL when it is on none. */
static bool *cycle_through(const Graph *graph, const Block *block, const bool *within)
{
    g_autofree bool *ahead = graph_reach(graph, block, FORWARD, within);
    return ahead[block->number] ? graph_reach(graph, block, BACKWARD, ahead) : NULL;
}

/* Every cycle has an edge that does not lead down the listing. */
static bool is_jumped_back_to(const Block *block)
{
    for (guint i = 0; i < block->predecessors->len; i++)
        if (((const Block *)block->predecessors->pdata[i])->number >= block->number)
            return true;
    return false;
}

/* The loops inside `parent` are the cycles that are left without its header. */
static void add_children(Graph *graph, Loop *parent, GPtrArray *loops)
{
    const guint count = graph->blocks->len;
    g_autofree bool *within = graph_new_set(graph);
    for (guint i = 0; i < count; i++)
        within[i] = !parent || (parent->holds[i] && i != parent->header->number);
    for (guint i = 0; i < count; i++) {
        const Block *block = graph->blocks->pdata[i];
        bool *holds =
            within[i] && is_jumped_back_to(block) ? cycle_through(graph, block, within) : NULL;
        if (!holds)
            continue;
        Loop *loop = g_new(Loop, 1);
        *loop = (Loop){.parent = parent, .holds = holds, .number = loops->len};
        loop->header = choose_header(graph, loop);
        g_ptr_array_add(loops, loop);
        for (guint k = 0; k < count; k++) {
            within[k] = within[k] && !holds[k];
            if (holds[k])
                ((Block *)graph->blocks->pdata[k])->loop = loop;
        }
    }
}

GPtrArray *loops_find(Graph *graph, GError **error)
{
    g_autoptr(GPtrArray) loops = g_ptr_array_new_with_free_func(loop_free);
    add_children(graph, NULL, loops);
    for (guint i = 0; i < loops->len; i++) {
        guint depth = 0;
        for (const Loop *loop = loops->pdata[i]; loop; loop = loop->parent)
            depth++;
        if (depth > NESTING_LIMIT) {
            fail(error, ERROR_UNSUPPORTED, "its loops nest past the limit of %d", NESTING_LIMIT);
            return NULL;
        }
        add_children(graph, loops->pdata[i], loops);
    }
    return g_steal_pointer(&loops);
}

bool loop_always_runs(const Graph *graph, const Loop *loop, const Block *block)
{
    g_autofree bool *others = g_memdup2(loop->holds, graph->blocks->len * sizeof(bool));
    others[block->number] = false;
    g_autofree bool *reached = graph_reach(graph, loop->header, FORWARD, others);
    return !reached[loop->header->number];
}
