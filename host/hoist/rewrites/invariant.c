/* Invariant expressions and loads go before the outermost loop that they are invariant in. */
#include "hoist/analysis/effects.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"
#include "hoist/rewrites/rewrites.h"

/* Testing a flag on each trip costs about as much as a load. */
enum { LAZY_COST = 16 };

typedef struct {
    Context *context;
    GHashTable *done; /* later uses of a value that was moved */
} Walk;

static FindingKind kind_of(const Context *context, const Node *node)
{
    guint count = 0;
    effects_accesses(context->function, node, &count);
    return node_is_place(node) && count > 0 ? KIND_LOAD : KIND_INVARIANT;
}

/* Where nothing can tell beforehand whether it runs, its first use computes it. */
static Draft *compute_at_first_use(Context *context, const Node *node, const Node *loop)
{
    Unit *unit = context->unit;
    Draft *draft = draft_new(context);
    const char *type = type_for(draft, node);
    if (!type || !layout_check_loop(draft, loop) || !draft_needs_span(draft, node) ||
        !draft_needs_invariant(draft, node, loop))
        return draft;
    const char *name = name_fresh(context, context->function, name_for(unit, node));
    const char *flag = name_fresh(context, context->function, unit_printf(unit, "has_%s", name));
    layout_before_loop(draft, loop, node, KIND_LOAD,
                       unit_printf(unit, "%s %s = 0;\nbool %s = false;", type, name, flag));
    /* A choice promotes a narrow integer to int, for which clz() and its like give other results.
     */
    const bool may_be_narrow = node->type.kind == TYPE_INTEGER && !type_is_vector(&node->type) &&
                               !is_one_of(type, "int uint long ulong size_t");
    const char *cast = may_be_narrow ? unit_printf(unit, "(%s)", type) : "";
    draft_wrap(draft, node,
               unit_printf(unit, "%s(%s ? %s : (%s = true, %s = ", cast, flag, name, flag, name),
               "))");
    g_ptr_array_add(draft->sites, GSIZE_TO_POINTER(node));
    return draft;
}

static bool is_in_larger_invariant(Context *context, const Node *node)
{
    const Node *parent = node->parent, *loop = node_loop(node);
    return loop && parent->kind < NODE_ASSIGN && parent->span.file && !move_is_fused(parent) &&
           invariance_of(context_region(context, loop), parent).level == INVARIANT;
}

static void replace_equals(const Walk *walk, Draft *draft, const Move *move, const Node *node)
{
    const Node *covers = move->placement.guard.covers;
    for (unsigned id = node->last_id + 1; id <= covers->last_id; id++) {
        const Node *other = context_node(walk->context, id);
        /* A definition or a larger invariant moves whole, for the sake of another finding. */
        if (!other->span.file || !node_equal(node, other) || move_defined_variable(other) ||
            is_in_larger_invariant(walk->context, other) ||
            !move_covers(draft, &move->placement, other) ||
            g_hash_table_contains(walk->done, other))
            continue;
        draft_needs_span(draft, other);
        draft_replace(draft, other->span, move->name);
        g_hash_table_add(walk->done, GSIZE_TO_POINTER(other));
    }
}

/* NULL once it is moved, and else the draft that says why not. */
static Draft *try_to_move(const Walk *walk, const Node *node, unsigned cost)
{
    Context *context = walk->context;
    const Move *move = move_value(context, node);
    const Node *loop = move->placement.loop;
    Draft *draft = draft_new(context);
    const char *action = "compute it once, before the loop at line";
    if (draft_include(draft, move->placement.draft)) {
        if (!move->is_definition)
            replace_equals(walk, draft, move, node);
    } else if (node->span.file && node->twin == node && node->cost >= LAZY_COST) {
        loop = move_outermost(context, node, &node, 1);
        Draft *lazy = compute_at_first_use(context, node, loop);
        draft = lazy->refusal ? draft : lazy;
        action = "compute it only at its first use in the loop at line";
    }
    if (draft->refusal)
        return draft;
    draft_finish(draft, kind_of(context, node), node, cost,
                 unit_printf(context->unit, "%s %u", action, node_line(loop)));
    return NULL;
}

/* A loop whose whole test seems fixed waits for a flag, and must go on reading it. */
static bool is_awaited(Context *context, const Node *node)
{
    return node->parent && node == node->parent->condition && node->effects & EFFECT_LOADS &&
           invariance_of(context_region(context, node->parent), node).level == INVARIANT;
}

/* `is_explained` tells that a refusal of a larger expression covers this one. */
static void visit(const Walk *walk, const Node *node, bool is_explained)
{
    Context *context = walk->context;
    if (node->kind == NODE_CONSTANT || g_hash_table_contains(context->claimed, node) ||
        g_hash_table_contains(walk->done, node) || is_awaited(context, node))
        return;
    const Node *loop = node_loop(node);
    /* A statement's value is not used, and a loop keeps its test. */
    const bool is_used = node->parent && node->parent->kind != NODE_BLOCK &&
                         node != node->parent->condition && node != node->parent->body;
    const bool is_candidate = loop && is_used && node_is_value(node) && node->kind != NODE_LIST &&
                              type_is_arithmetic(&node->type) && node->cost > 0 &&
                              !move_is_fused(node);
    const Invariance invariance = is_candidate ? invariance_of(context_region(context, loop), node)
                                               : (Invariance){.level = VARIES};
    const unsigned cost = node->cost + invariance.chain;
    Draft *refused = NULL;
    if (invariance.level == INVARIANT && cost >= WORTHWHILE_COST) {
        refused = try_to_move(walk, node, cost);
        for (const Node *twin = node->twin; twin != node; twin = twin->twin)
            g_hash_table_add(walk->done, GSIZE_TO_POINTER(twin));
        if (!refused)
            return;
    } else if (invariance.level == BLOCKED && cost >= WORTHWHILE_COST) {
        refused = draft_new(context);
        draft_refuse(refused, "%s", invariance.reason);
    }
    const guint found = context->findings->len;
    for (unsigned i = 0; i < node->count; i++)
        visit(walk, node->children[i], is_explained || refused);
    /* When a macro's argument moves, its body is seldom worth a complaint. */
    const bool is_served = invariance.level == INVARIANT && context->findings->len > found;
    if (refused && !is_explained && !is_served && !g_hash_table_contains(context->explained, node))
        draft_finish(refused, kind_of(context, node), node, cost, NULL);
}

void rewrite_invariants(Context *context)
{
    visit(&(Walk){context, unit_table(context->unit, NULL, NULL)}, context->function->body, false);
}
