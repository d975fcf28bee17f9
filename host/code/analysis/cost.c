#include "code/analysis/cost.h"

#include <math.h>

#include "base/error.h"

enum { CALL_DEPTH_LIMIT = 16, TRACE_BUDGET = 50 * 1000 * 1000 };

/* The trips that are assumed for an inner loop whose count is not in the code. */
static constexpr double ASSUMED_TRIPS = 16;

/* What the functions of one kernel share. */
typedef struct {
    const Listing *listing;
    GPtrArray *callees; /* Function * */
    GHashTable *labels; /* -> one of those */
    guint depth;
    gint64 budget;
} Analysis;

/* The paths from a block to the end of a pass of `loop`, or of the function when that is NULL. */
typedef struct {
    const Function *function;
    const Cost *blocks; /* each block's own cost */
    const Loop *loop;
    bool with_inner; /* loops */
    Cost *onward;    /* by block; `least` is infinite where no path leads to the end */
    bool *known;
} Paths;

const Cost NO_WAY = {.least = INFINITY};

Cost instruction_cost(const Instruction *instruction)
{
    const Operation operation = instruction->operation;
    if (operation == OP_FREE || instruction->repeats)
        return (Cost){};
    /* AMD loads data that all work-items share just as it loads arguments. */
    const bool access =
        operation == OP_MEMORY || (operation == OP_ARGUMENT && instruction->read_count > 0);
    return (Cost){.least = 1,
                  .most = 1,
                  .accesses = access,
                  .loads = instruction->effect == EFFECT_LOAD,
                  .stores = instruction->effect == EFFECT_STORE,
                  .divisions = instruction->effect == EFFECT_DIVISION,
                  .calls = instruction->flow == FLOW_CALL};
}

Cost cost_add(Cost a, Cost b)
{
    return (Cost){a.least + b.least,         a.most + b.most,   a.accesses + b.accesses,
                  a.guessed || b.guessed,    a.loads + b.loads, a.stores + b.stores,
                  a.divisions + b.divisions, a.calls + b.calls};
}

Cost cost_times(Cost a, double factor)
{
    return (Cost){a.least * factor, a.most * factor,   a.accesses * factor,  a.guessed,
                  a.loads * factor, a.stores * factor, a.divisions * factor, a.calls * factor};
}

Cost cost_either(Cost a, Cost b)
{
    if (isinf(a.least) || isinf(b.least))
        return isinf(a.least) ? b : a;
    return (Cost){MIN(a.least, b.least),         MAX(a.most, b.most),   MAX(a.accesses, b.accesses),
                  a.guessed || b.guessed,        MAX(a.loads, b.loads), MAX(a.stores, b.stores),
                  MAX(a.divisions, b.divisions), MAX(a.calls, b.calls)};
}

static Cost whole_loop(const Function *function, const Loop *loop)
{
    const Bound *bound = &function->bounds[loop->number];
    const Cost pass = function->passes[loop->number];
    if (bound->kind == BOUND_REMAINDER)
        return pass;
    if (bound->kind == BOUND_CONSTANT)
        return cost_times(pass, (double)bound->passes);
    Cost cost = cost_times(pass, MAX(1, ASSUMED_TRIPS / (double)bound->step));
    cost.guessed = true;
    return cost;
}

static Cost cost_from(Paths *paths, const Block *block);

/* Offers the edges of `block` that leave `inner`, which may be NULL. */
static void offer_edges(Paths *paths, const Block *block, const Loop *inner, Cost *choice)
{
    const Loop *loop = paths->loop;
    if (block->leaves && !loop)
        *choice = cost_either(*choice, (Cost){});
    for (guint i = 0; i < block->successors->len; i++) {
        const Block *next = block->successors->pdata[i];
        if (loop && next == loop->header)
            *choice = cost_either(*choice, (Cost){});
        else if ((!loop || loop->holds[next->number]) && !(inner && inner->holds[next->number]))
            *choice = cost_either(*choice, cost_from(paths, next));
    }
}

/* An inner loop counts as one step, so the paths have no cycle. */
static Cost cost_from(Paths *paths, const Block *block)
{
    const Loop *inner = block->loop == paths->loop ? NULL : block->loop;
    while (inner && inner->parent != paths->loop)
        inner = inner->parent;
    const guint place = inner ? inner->header->number : block->number;
    if (paths->known[place])
        return paths->onward[place];

    const GPtrArray *blocks = paths->function->graph->blocks;
    Cost choice = NO_WAY;
    if (!inner)
        offer_edges(paths, block, NULL, &choice);
    for (guint i = 0; inner && i < blocks->len; i++)
        if (inner->holds[i])
            offer_edges(paths, blocks->pdata[i], inner, &choice);
    paths->known[place] = true;
    const Cost own = !inner              ? paths->blocks[place]
                     : paths->with_inner ? whole_loop(paths->function, inner)
                                         : (Cost){};
    paths->onward[place] = cost_add(own, choice);
    return paths->onward[place];
}

static Cost cost_through(const Function *function, const Cost *blocks, const Loop *loop,
                         bool with_inner)
{
    g_autofree Cost *onward = g_new(Cost, function->graph->blocks->len);
    g_autofree bool *known = graph_new_set(function->graph);
    Paths paths = {function, blocks, loop, with_inner, onward, known};
    return cost_from(&paths, loop ? loop->header : function->graph->entry);
}

static Function *analyse(Analysis *analysis, const char *label, GError **error);

/* The name in the call itself, or else the one symbol that went into its address. */
static const char *called_label(const Tracer *tracer, Site call)
{
    const char *label = site_instruction(tracer, call)->target;
    if (label)
        return label;
    g_auto(Slice) slice = trace_slice(tracer, call);
    for (guint i = 0; i < slice.sites->len; i++) {
        const char *named = site_instruction(tracer, g_array_index(slice.sites, Site, i))->target;
        if (named && label && !g_str_equal(named, label))
            return NULL;
        label = named ? named : label;
    }
    return label;
}

static const Function *find_callee(Analysis *analysis, const char *label, GError **error)
{
    if (!label) {
        fail(error, ERROR_UNSUPPORTED, "it calls a computed address");
        return NULL;
    }
    Function *callee = g_hash_table_lookup(analysis->labels, label);
    if (callee)
        return callee;
    if (analysis->depth == CALL_DEPTH_LIMIT) {
        fail(error, ERROR_UNSUPPORTED, "its calls nest past the limit of %d", CALL_DEPTH_LIMIT);
        return NULL;
    }
    analysis->depth++;
    callee = analyse(analysis, label, error);
    analysis->depth--;
    if (!callee)
        return NULL;
    g_ptr_array_add(analysis->callees, callee);
    g_hash_table_insert(analysis->labels, g_strdup(label), callee);
    return callee;
}

static bool count_block(Analysis *analysis, const Function *function, const Block *block,
                        Cost *cost, GError **error)
{
    const Tracer tracer = {function->graph, &analysis->budget};
    for (Site site = {block, block->first}; site.index < block->end; site.index++) {
        const Instruction *instruction = site_instruction(&tracer, site);
        *cost = cost_add(*cost, instruction_cost(instruction));
        if (instruction->flow != FLOW_CALL)
            continue;
        const char *label = called_label(&tracer, site);
        const Function *callee = find_callee(analysis, label, error);
        if (!callee)
            return false;
        /* NVIDIA's slow path of a division is a function, and no further division. */
        Cost called = callee->whole;
        if (strstr(label, "_slowpath"))
            called.divisions = 0;
        *cost = cost_add(*cost, called);
    }
    return true;
}

static bool count_paths(Analysis *analysis, Function *function, GError **error)
{
    const Graph *graph = function->graph;
    g_autofree Cost *blocks = g_new0(Cost, graph->blocks->len);
    for (guint i = 0; i < graph->blocks->len; i++)
        if (!count_block(analysis, function, graph->blocks->pdata[i], &blocks[i], error))
            return false;
    const Tracer tracer = {graph, &analysis->budget};
    for (guint i = function->loops->len; i-- > 0;) {
        function->bounds[i] = bound_of(&tracer, function->loops->pdata[i]);
        function->passes[i] = cost_through(function, blocks, function->loops->pdata[i], true);
        function->own_passes[i] = cost_through(function, blocks, function->loops->pdata[i], false);
    }
    function->whole = cost_through(function, blocks, NULL, true);
    if ((analysis->budget -= (gint64)graph->blocks->len * graph->blocks->len) <= 0)
        return fail(error, ERROR_UNSUPPORTED, "it is too large to follow");
    return (isfinite(function->whole.least) && isfinite(function->whole.most)) ||
           fail(error, ERROR_UNSUPPORTED, "it never ends");
}

static Function *analyse(Analysis *analysis, const char *label, GError **error)
{
    g_autoptr(Function) function = g_new0(Function, 1);
    if (!(function->graph = graph_new(analysis->listing, label, error)) ||
        !(function->loops = loops_find(function->graph, error)))
        return NULL;
    function->bounds = g_new0(Bound, function->loops->len);
    function->passes = g_new0(Cost, function->loops->len);
    function->own_passes = g_new0(Cost, function->loops->len);
    return count_paths(analysis, function, error) ? g_steal_pointer(&function) : NULL;
}

Function *function_new(const Listing *listing, const char *label, GError **error)
{
    g_autoptr(GPtrArray) callees = g_ptr_array_new_with_free_func((GDestroyNotify)function_free);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Analysis analysis = {
        .listing = listing, .callees = callees, .labels = labels, .budget = TRACE_BUDGET};
    Function *function = analyse(&analysis, label, error);
    if (function)
        function->callees = g_steal_pointer(&callees);
    return function;
}

void function_free(Function *function)
{
    g_clear_pointer(&function->graph, graph_free);
    g_clear_pointer(&function->loops, g_ptr_array_unref);
    g_free(function->bounds);
    g_free(function->passes);
    g_free(function->own_passes);
    g_clear_pointer(&function->callees, g_ptr_array_unref);
    g_free(function);
}
