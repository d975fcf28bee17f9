/* Rewrites that change the rounding of floats, and so need a build option that allows it. */
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"
#include "hoist/rewrites/rewrites.h"

static bool is_invariant(Context *context, const Node *node)
{
    return invariance_of(context_region(context, node_loop(node)), node).level == INVARIANT;
}

static void multiply_by_reciprocal(Context *context, const Node *node)
{
    Unit *unit = context->unit;
    const Node *divisor = node->children[1];
    const Placement placement = move_place(context, divisor, &divisor, 1);
    Draft *draft = placement.draft;
    draft->option = context->relaxed;
    const char *type = type_for(draft, node->kind == NODE_ASSIGN ? node->children[0] : node);
    if (draft_needs_operator(draft, node) && !draft->refusal) {
        const char *name = name_fresh(context, context->function,
                                      unit_printf(unit, "%s_reciprocal", name_for(unit, divisor)));
        move_declare(
            &placement, node, KIND_RECIPROCAL, &node->type, type, name,
            unit_printf(unit, "(%s)1 / %s", type, (const char *)placement.texts->pdata[0]));
        draft_replace(draft,
                      (Span){divisor->span.file, divisor->span.first - 1, divisor->span.last},
                      unit_printf(unit, "*%s %s", node->op + 1, name));
        g_ptr_array_add(draft->sites, GSIZE_TO_POINTER(divisor));
    }
    draft_finish(draft, KIND_RECIPROCAL, node, divisor->cost + WORTHWHILE_COST,
                 unit_printf(unit, "multiply by a reciprocal, computed before the loop at line %u",
                             node_line(placement.loop)));
}

void rewrite_reciprocals(Context *context)
{
    for (guint id = 0; context->relaxed && id < context->function->nodes->len; id++) {
        const Node *node = context_node(context, id);
        if (node->kind == NODE_CONSTANT)
            id = node->last_id;
        if (!node_loop(node) || node->type.kind != TYPE_FLOAT ||
            (!node_is(node, NODE_BINARY, "/") && !node_is(node, NODE_ASSIGN, "/=")))
            continue;
        /* After /= may stand a sum, or a value of a wider type. */
        const Node *divisor = node->children[1];
        const bool is_plain = node->kind == NODE_BINARY ||
                              (divisor->kind != NODE_BINARY && divisor->kind != NODE_CHOICE &&
                               g_strcmp0(divisor->used_as.element, node->type.element) == 0);
        if (is_plain && divisor->kind != NODE_CONSTANT && !divisor->is_folded &&
            is_invariant(context, divisor) && !is_invariant(context, node))
            multiply_by_reciprocal(context, node);
    }
}

/* Whether `a` is an operation of the same sum or product as `b`. */
static bool is_link(const Node *a, const Node *b)
{
    return node_is(a, NODE_BINARY, *b->op == '*' ? "*" : "+ -") &&
           g_strcmp0(a->type.name, b->type.name) == 0;
}

static bool is_parenthesised(const Node *node)
{
    return node->span.file && node->span.file->tokens[node->span.first].partner == node->span.last;
}

/* The terms of a + b - c, or the factors of a * b * c, that are invariant and of its own type. */
static GPtrArray *invariant_terms(Context *context, const Node *top)
{
    GPtrArray *terms = unit_list(context->unit);
    for (const Node *link = top;; link = link->children[0]) {
        const bool is_first = link != top && (!is_link(link, top) || is_parenthesised(link) ||
                                              is_invariant(context, link));
        const Node *term = is_first ? link : link->children[1];
        if (is_invariant(context, term) && g_strcmp0(term->type.name, top->type.name) == 0)
            g_ptr_array_insert(terms, 0, GSIZE_TO_POINTER(term));
        if (is_first)
            return terms;
    }
}

/* The first invariant term stays, as the name of them all; the others are cut out. */
static void regroup(Context *context, const Node *top, const GPtrArray *terms)
{
    Unit *unit = context->unit;
    const Placement placement =
        move_place(context, top, (const Node *const *)terms->pdata, terms->len);
    Draft *draft = placement.draft;
    draft->option = context->relaxed;
    const Node *first = terms->pdata[0];
    const bool is_subtracted = first->parent->children[1] == first && *first->parent->op == '-';
    const char *type = type_for(draft, top),
               *value = draft->refusal ? NULL : placement.texts->pdata[0];
    for (guint i = 1; i < terms->len && !draft->refusal; i++) {
        const Node *term = terms->pdata[i], *link = term->parent;
        if (!draft_needs_operator(draft, link))
            break;
        const char *op = !is_subtracted ? link->op : *link->op == '-' ? "+" : "-";
        value = unit_printf(unit, "%s %s %s", value, op, (const char *)placement.texts->pdata[i]);
        draft_delete(draft, term->span.file, span_end(link->children[0]->span),
                     span_end(term->span));
        g_ptr_array_add(draft->sites, GSIZE_TO_POINTER(term));
    }
    /* As a macro's argument, the first term could lack its brackets. */
    if (draft_needs_operator(draft, first->parent) && !draft->refusal) {
        const char *name = name_fresh(context, context->function,
                                      unit_printf(unit, "%s_%s", name_for(unit, first),
                                                  *top->op == '*' ? "product" : "total"));
        move_declare(&placement, top, KIND_REGROUP, &top->type, type, name, value);
        draft_replace(draft, first->span, name);
    }
    draft_finish(draft, KIND_REGROUP, top, 3 * terms->len,
                 unit_printf(unit, "combine its invariant operands before the loop at line %u",
                             node_line(placement.loop)));
}

void rewrite_groupings(Context *context)
{
    for (guint id = 0; context->relaxed && id < context->function->nodes->len; id++) {
        const Node *node = context_node(context, id), *parent = node->parent;
        if (node->kind == NODE_CONSTANT)
            id = node->last_id;
        if (!node_loop(node) || node->type.kind != TYPE_FLOAT ||
            !node_is(node, NODE_BINARY, "+ - *") ||
            (is_link(parent, node) && parent->children[0] == node && !is_parenthesised(node)) ||
            is_invariant(context, node))
            continue;
        const GPtrArray *terms = invariant_terms(context, node);
        if (terms->len > 1)
            regroup(context, node, terms);
    }
}
