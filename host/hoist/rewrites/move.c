#include "hoist/rewrites/move.h"

#include <string.h>

#include "hoist/analysis/conditional.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/naming.h"

typedef struct {
    Span span;
    const char *text;
} Substitute;

typedef struct {
    Draft *draft;
    const Node *root, *loop;
    const GArray *substitutions;
    GArray *substitutes;
} Copy;

static bool substitute(Copy *copy, const Node *node, const char *text)
{
    const Span span = node->span, whole = copy->root->span;
    if (!draft_needs_span(copy->draft, node))
        return false;
    if (span.first < whole.first || span.last > whole.last)
        return draft_refuse(copy->draft, "it is part of a macro's body, at line %u",
                            node_line(node));
    g_array_append_vals(copy->substitutes, &(Substitute){span, text}, 1);
    return true;
}

static bool copy_variable(Copy *copy, const Node *use)
{
    for (guint i = 0; copy->substitutions && i < copy->substitutions->len; i++) {
        const Substitution *substitution = &g_array_index(copy->substitutions, Substitution, i);
        if (substitution->variable == use->variable)
            return !substitution->text || substitute(copy, use, substitution->text);
    }
    const Node *value = invariance_definition(copy->loop, use);
    if (!value)
        return !node_contains(copy->loop, use->variable->declarator) ||
               draft_refuse(copy->draft, "%s is declared in the loop", use->variable->name);
    const Move *move = move_value(copy->draft->context, value);
    if (!draft_include(copy->draft, move->placement.draft))
        return false;
    if (!node_contains(move->placement.loop, copy->loop))
        return draft_refuse(copy->draft, "%s cannot leave the loop", use->variable->name);
    return strcmp(move->name, use->variable->name) == 0 || substitute(copy, use, move->name);
}

/* A dear part may be invariant in a loop further out than the whole is. */
static bool copy_as_outer_value(Copy *copy, const Node *node)
{
    Context *context = copy->draft->context;
    const Node *outer = node_loop(copy->loop);
    if (!outer || node == copy->root || copy->substitutions || node->cost < WORTHWHILE_COST ||
        !node->span.file || node->twin != node || !node_is_value(node) ||
        !type_is_arithmetic(&node->type) ||
        invariance_of(context_region(context, outer), node).level != INVARIANT)
        return false;
    const Move *move = move_value(context, node);
    const Placement *placement = &move->placement;
    if (placement->draft->refusal || !node_contains(placement->loop, outer))
        return false;
    return draft_include(copy->draft, move->declaration) && substitute(copy, node, move->name);
}

static bool copy_node(Copy *copy, const Node *node)
{
    if (g_hash_table_contains(copy->draft->context->claimed, node))
        return draft_refuse(copy->draft, "it reads a sum that is moved to a register");
    g_hash_table_add(copy->draft->context->copied, GSIZE_TO_POINTER(node));
    if (node->kind == NODE_VARIABLE)
        return copy_variable(copy, node);
    if (copy_as_outer_value(copy, node))
        return true;
    for (unsigned i = 0; i < node->count; i++)
        if (!copy_node(copy, node->children[i]))
            return false;
    return true;
}

static int compare_substitutes(const void *a, const void *b)
{
    return ((const Substitute *)a)->span.first - ((const Substitute *)b)->span.first;
}

const char *move_text(Draft *draft, const Node *node, const Node *loop, const GArray *substitutions)
{
    Unit *unit = draft->context->unit;
    g_autoptr(GArray) substitutes = g_array_new(FALSE, FALSE, sizeof(Substitute));
    Copy copy = {draft, node, loop, substitutions, substitutes};
    if (!draft_needs_span(draft, node) || !copy_node(&copy, node) || draft->refusal)
        return NULL;
    g_array_sort(substitutes, compare_substitutes);
    GString *text = g_string_new(NULL);
    const File *file = node->span.file;
    unsigned copied = span_start(node->span);
    for (guint i = 0; i < substitutes->len; i++) {
        const Substitute *next = &g_array_index(substitutes, Substitute, i);
        if (span_start(next->span) < copied) /* a twin */
            continue;
        g_string_append(text, layout_copy(unit, file, copied, span_start(next->span)));
        g_string_append(text, next->text);
        copied = span_end(next->span);
    }
    g_string_append(text, layout_copy(unit, file, copied, span_end(node->span)));
    return unit_keep(unit, g_string_free(text, FALSE));
}

const char *move_bare(Unit *unit, const Node *node, const char *text)
{
    const Span span = node->span;
    const size_t length = text ? strlen(text) : 0;
    if (!text || span.file->tokens[span.first].partner != span.last || *text != '(' ||
        span.file->tokens[span.last - 1].kind == TOKEN_COMMENT)
        return text;
    return unit_keep(unit, g_strstrip(g_strndup(text + 1, length - 2)));
}

/* Where an option chooses the function, another choice may need a guard. */
static bool calls_by_option(const Context *context, const Node *node)
{
    for (unsigned id = node->id; id <= node->last_id; id++) {
        const Node *call = context_node(context, id);
        const Span name = {call->extent.file, call->extent.first, call->extent.first};
        if (call->kind == NODE_CALL && call->callee && conditional_varies(context->unit, name))
            return true;
    }
    return false;
}

static Placement place_at(Context *context, const Node *anchor, const Node *const *values,
                          guint count, const Node *loop)
{
    Draft *draft = draft_new(context);
    Placement placement = {draft, loop, {.covers = loop}, unit_list(context->unit)};
    bool is_harmless = true;
    layout_check_loop(draft, loop);
    for (guint i = 0; i < count && !draft->refusal; i++) {
        if (draft_needs_invariant(draft, values[i], loop))
            g_ptr_array_add(placement.texts,
                            GSIZE_TO_POINTER(move_text(draft, values[i], loop, NULL)));
        is_harmless = is_harmless && !calls_by_option(context, values[i]) &&
                      invariance_is_harmless(context->function, values[i], loop);
    }
    if (!is_harmless && !draft->refusal)
        guard_find(draft, anchor, loop, &placement.guard);
    return placement;
}

const Node *move_outermost(Context *context, const Node *anchor, const Node *const *values,
                           guint count)
{
    const Node *outermost = NULL;
    for (const Node *loop = node_loop(anchor); loop; loop = node_loop(loop)) {
        for (guint i = 0; i < count; i++)
            if (invariance_of(context_region(context, loop), values[i]).level != INVARIANT)
                return outermost;
        outermost = loop;
    }
    return outermost;
}

static Placement place_from(Context *context, const Node *anchor, const Node *const *values,
                            guint count, const Node *loop, const Node *outermost)
{
    if (outermost && loop != outermost) {
        const Placement outer =
            place_from(context, anchor, values, count, node_loop(loop), outermost);
        if (!outer.draft->refusal)
            return outer;
    }
    return place_at(context, anchor, values, count, loop);
}

Placement move_place(Context *context, const Node *anchor, const Node *const *values, guint count)
{
    return place_from(context, anchor, values, count, node_loop(anchor),
                      move_outermost(context, anchor, values, count));
}

static const char *guarded(Unit *unit, const Guard *guard, const char *value, const char *zero)
{
    return guard->condition ? unit_printf(unit, "%s ? %s : %s", guard->condition, value, zero)
                            : value;
}

void move_declare(const Placement *placement, const Node *origin, FindingKind kind,
                  const Type *type, const char *type_name, const char *name, const char *value)
{
    Unit *unit = placement->draft->context->unit;
    const Guard *guard = &placement->guard;
    const char *text =
        guard->search
            ? unit_printf(unit, "%s %s = 0;\n%s {\n\tif (%s) {\n\t\t%s = %s;\n\t\tbreak;\n\t}\n}",
                          type_name, name, guard->search, guard->condition, name, value)
            : unit_printf(unit, "const %s %s = %s;", type_name, name,
                          guarded(unit, guard, value, zero_of(unit, type, type_name)));
    layout_before_loop(placement->draft, placement->loop, origin, kind, text);
}

bool move_covers(Draft *draft, const Placement *placement, const Node *node)
{
    Region *region = context_region(draft->context, placement->loop);
    const Node *twin = node;
    do {
        if (!node_contains(placement->guard.covers, twin) || !node_is_value(twin) ||
            node_contains(placement->loop->init, twin) ||
            g_hash_table_contains(draft->context->claimed, twin) ||
            invariance_of(region, twin).level != INVARIANT)
            return false;
    } while ((twin = twin->twin) != node);
    return true;
}

Variable *move_defined_variable(const Node *value)
{
    const Node *parent = value->parent;
    if (parent->kind == NODE_DECLARATOR)
        return parent->variable;
    return node_is(parent, NODE_ASSIGN, "=") && parent->children[1] == value
               ? parent->children[0]->variable
               : NULL;
}

/* The whole statement goes, as it is written, when the variable can live in the wider scope. */
static bool move_declaration(Move *move, const Node *value, const Variable *variable)
{
    const Placement *placement = &move->placement;
    Context *context = placement->draft->context;
    Unit *unit = context->unit;
    const Node *declarator = value->parent;
    if (declarator->kind != NODE_DECLARATOR || declarator->parent->parent->kind != NODE_BLOCK ||
        variable->writes->len > 0 || variable->in_memory || variable->type.is_volatile ||
        placement->guard.search ||
        (placement->guard.condition && !type_is_arithmetic(&value->type)) ||
        !name_is_unique(context, context->function, layout_scope(placement->loop), variable))
        return false;
    const Span statement = layout_declaration(declarator), span = value->span;
    const char *type = placement->guard.condition && type_is_vector(&value->type)
                           ? type_for(draft_new(context), value)
                           : "";
    if (!statement.file || !type)
        return false;
    const char *zero = zero_of(unit, &value->type, type);
    const char *text = unit_printf(
        unit, "%s%s%s", layout_copy(unit, span.file, span_start(statement), span_start(span)),
        guarded(unit, &placement->guard, placement->texts->pdata[0], zero),
        layout_copy(unit, span.file, span_end(span), span_end(statement)));
    layout_before_loop(placement->draft, placement->loop, value, KIND_INVARIANT, text);
    layout_remove(placement->draft, statement);
    move->name = variable->name;
    return true;
}

static void move_to_new_variable(Move *move, const Node *value, const Variable *variable)
{
    Placement *placement = &move->placement;
    Draft *draft = placement->draft;
    Context *context = draft->context;
    /* Later uses of the variable may be given this one, so it has the variable's type. */
    const Type *type = variable ? &variable->type : &value->type;
    if (!type_is_arithmetic(type)) {
        draft_refuse(draft, "the declaration of %s cannot be moved",
                     variable ? variable->name : "it");
        return;
    }
    const char *type_name = variable ? type_for_variable(draft, variable) : type_for(draft, value);
    if (!type_name)
        return;
    move->name = name_fresh(context, context->function,
                            variable ? variable->name : name_for(context->unit, value));
    move_declare(placement, value, KIND_INVARIANT, type, type_name, move->name,
                 move_bare(context->unit, value, placement->texts->pdata[0]));
    draft_include(move->declaration, draft);
    draft_replace(draft, value->span, move->name);
}

const Move *move_value(Context *context, const Node *value)
{
    Move *move = g_hash_table_lookup(context->moves, value);
    if (move)
        return move;
    move = unit_alloc(context->unit, sizeof *move);
    move->placement = move_place(context, value, &value, 1);
    move->declaration = draft_new(context);
    g_hash_table_insert(context->moves, GSIZE_TO_POINTER(value), move);
    Draft *draft = move->placement.draft;
    g_ptr_array_add(draft->sites, GSIZE_TO_POINTER(value));
    if (!draft->refusal && !move_covers(draft, &move->placement, value))
        draft_refuse(draft, "a macro uses it in more ways than one");
    /* A true bool fills a vector with -1, but a guard would make it the int 1. */
    if (move->placement.guard.condition && is_one_of(value->type.name, "bool") &&
        type_is_vector(&value->used_as))
        draft_refuse(draft, "it is a bool that fills a vector");
    const Variable *variable = value->twin == value ? move_defined_variable(value) : NULL;
    if (!draft->refusal && !(variable && move_declaration(move, value, variable)))
        move_to_new_variable(move, value, variable);
    move->is_definition = variable;
    if (!variable && move_defined_variable(value))
        draft_refuse(draft, "a macro uses it in more ways than one");
    return move;
}

static bool is_product(const Node *node)
{
    return node_is(node, NODE_BINARY, "*") && node->type.kind == TYPE_FLOAT;
}

bool move_is_fused(const Node *node)
{
    const Node *parent = node->parent;
    const bool is_in_sum =
        node_is(parent, NODE_BINARY, "+ -") || node_is(parent, NODE_ASSIGN, "+= -=");
    return is_product(node) && is_in_sum && node->children[0]->span.file &&
           node->children[1]->span.file &&
           (parent->children[0] == node || !is_product(parent->children[0]));
}
