#include "hoist/analysis/invariance.h"

#include "hoist/analysis/builtins.h"
#include "hoist/analysis/effects.h"
#include "hoist/analysis/roots.h"

static const Invariance varies = {.level = VARIES}, invariant = {.level = INVARIANT};

Region *region_new(const Aliasing *aliasing, const Node *scope)
{
    Unit *unit = aliasing->unit;
    Region *region = unit_alloc(unit, sizeof *region);
    *region = (Region){aliasing,        scope,  unit_list(unit),
                       unit_list(unit), region, unit_table(unit, NULL, NULL),
                       unit_list(unit)};
    const Function *function = aliasing->function;
    guint count = 0;
    const Access *accesses = effects_accesses(
        function, scope->effects & EFFECT_BARRIER ? function->body : scope, &count);
    for (guint i = 0; i < count; i++)
        if (accesses[i].writes &&
            (node_contains(scope, accesses[i].node) || accesses[i].space != SPACE_PRIVATE))
            g_ptr_array_add(region->writes, GSIZE_TO_POINTER(&accesses[i]));
    return region;
}

static Invariance both(Invariance a, Invariance b)
{
    return (Invariance){MIN(a.level, b.level), a.reason ? a.reason : b.reason,
                        a.assumed | b.assumed, MIN(a.chain + b.chain, WORTHWHILE_COST)};
}

static Invariance blocked(const char *reason)
{
    return (Invariance){BLOCKED, .reason = reason};
}

const Node *invariance_definition(const Node *scope, const Node *use)
{
    const Variable *variable = use->variable;
    const Node *declarator = variable->declarator;
    const bool is_initialised = node_contains(scope, declarator) && declarator->count > 0;
    const Node *write = is_initialised ? declarator : NULL;
    for (guint i = 0; i < variable->writes->len; i++) {
        if (!node_contains(scope, variable->writes->pdata[i]))
            continue;
        if (write)
            return NULL;
        write = variable->writes->pdata[i];
    }
    if (!write || variable->in_memory || variable->type.is_volatile ||
        (!is_initialised && (!node_is(write, NODE_ASSIGN, "=") || !write->children[0]->variable)))
        return NULL;
    /* A case label could lead past it. */
    const Node *block = is_initialised ? write->parent->parent : write->parent;
    const bool comes_first = block->kind == NODE_BLOCK && node_contains(block, use) &&
                             write->last_id < use->id &&
                             !(block->parent && block->parent->kind == NODE_SWITCH);
    return comes_first ? write->children[write->count - 1] : NULL;
}

static Invariance of_variable(Region *region, const Node *use)
{
    Variable *variable = use->variable;
    if (g_ptr_array_find(region->given, variable, NULL))
        return invariant;
    if (!node_contains(region->scope, variable->declarator) &&
        !effects_assigns(region->scope, variable))
        return g_ptr_array_find(region->varying, variable, NULL) ? varies : invariant;
    const Node *value = invariance_definition(region->scope, use);
    if (!value)
        return varies;
    Invariance result = invariance_of(region->defines, value);
    /* A dear definition is a finding of its own. */
    result.chain = value->cost + result.chain < WORTHWHILE_COST ? value->cost + result.chain : 0;
    return result;
}

static Invariance of_children(Region *region, const Node *node)
{
    Invariance result = invariant;
    for (unsigned i = 0; i < node->count && result.level != VARIES; i++)
        result = both(result, invariance_of(region, node->children[i]));
    return result;
}

static const char *change_by(const Region *region, const Access *write, const char *reason)
{
    Unit *unit = region->aliasing->unit;
    const Node *node = write->node;
    if (node->kind == NODE_CALL && node->callee && node->callee->opaque)
        return unit_printf(unit, "the call at line %u may change it: %s", node_line(node),
                           node->callee->opaque);
    return unit_printf(
        unit, "%s %s at line %u may change it%s: %s",
        region->scope->effects & EFFECT_BARRIER && write->space != SPACE_PRIVATE ? "any work-item's"
                                                                                 : "the",
        node->kind == NODE_CALL ? node->op : "store", node_line(node),
        region->scope->effects & EFFECT_BARRIER ? ", as the loop synchronises" : "", reason);
}

static Invariance of_read(Region *region, const Access *read)
{
    const Aliasing *aliasing = region->aliasing;
    const Function *function = aliasing->function;
    const Effects effects = region->scope->effects;
    Invariance result = invariant;
    for (guint i = 0; i < region->writes->len; i++) {
        const Access *write = region->writes->pdata[i];
        const Alias alias = alias_between(aliasing, read, write);
        /* Another work-item's neighbour may be this one's own. */
        if (!(effects & EFFECT_BARRIER) && region->given->len == 0 &&
            alias_are_neighbours(aliasing->unit, region->scope, read->node, write->node))
            continue;
        if (alias.reason)
            return blocked(change_by(region, write, alias.reason));
        result.assumed |= alias.assumed;
    }
    /* What other work-items write is known only where this is all of their code. */
    const bool sees_all = function->is_kernel && !function->is_called && !function->opaque;
    if (read->space != SPACE_PRIVATE && read->space != SPACE_CONSTANT &&
        (effects & EFFECT_FENCE || (effects & EFFECT_BARRIER && !sees_all)))
        return blocked("the loop synchronises with work-items that may change it");
    return result;
}

/* Of the memory that this very node reads. */
static Invariance of_memory(Region *region, const Node *node)
{
    guint count = 0;
    const Access *accesses = effects_accesses(region->aliasing->function, node, &count);
    Invariance result = invariant;
    for (guint i = 0; i < count && accesses[i].node == node; i++)
        result = both(result, of_read(region, &accesses[i]));
    return result;
}

Invariance invariance_of_address(Region *region, const Node *place)
{
    if (place->kind == NODE_VARIABLE)
        return !place->variable->in_memory ? of_variable(region, place)
               : node_contains(region->scope, place->variable->declarator) ? varies
                                                                           : invariant;
    return of_children(region, place);
}

static Invariance of_place(Region *region, const Node *place)
{
    Invariance result = invariance_of_address(region, place);
    const Variable *variable = place_variable(place);
    if (result.level == VARIES || !node_is_value(place))
        return result;
    if (variable && variable->in_memory && variable->type.space == SPACE_PRIVATE &&
        (effects_assigns(region->scope, variable) ||
         g_ptr_array_find(region->varying, variable, NULL)))
        return varies;
    if (place->effects & EFFECT_WRITES)
        return both(result, blocked("it is volatile, so each read must stay"));
    return both(result, of_memory(region, place));
}

static Invariance of_call(Region *region, const Node *call)
{
    Unit *unit = region->aliasing->unit;
    const Invariance arguments = of_children(region, call);
    if (arguments.level == VARIES || !(call->effects & EFFECT_WRITES))
        return arguments.level == VARIES ? varies : both(arguments, of_memory(region, call));
    const Builtin builtin = builtin_named(call->op);
    const char *reason = NULL;
    if (arguments.level == BLOCKED)
        reason = arguments.reason;
    else if (call->callee && call->callee->opaque)
        reason = call->callee->opaque;
    else if (call->callee)
        reason = unit_printf(unit, "%s has side effects", call->op);
    else if (builtin.is_collective)
        reason = unit_printf(unit, "%s takes its value from other work-items", call->op);
    else if (!builtin.is_known)
        reason = unit_printf(unit, "what %s does is not known", call->op);
    return reason && call->type.kind != TYPE_VOID ? blocked(reason) : varies;
}

static bool names_variable_of(const Node *scope, const Node *node)
{
    bool found = node->variable && node_contains(scope, node->variable->declarator);
    for (unsigned i = 0; i < node->count && !found; i++)
        found = names_variable_of(scope, node->children[i]);
    return found;
}

static Invariance of_node(Region *region, const Node *node)
{
    if (node->kind == NODE_CONSTANT) /* a sizeof cannot leave its variable's scope */
        return names_variable_of(region->scope, node) ? varies : invariant;
    if (node->kind >= NODE_ASSIGN || node_is(node, NODE_BINARY, ","))
        return varies;
    /* The address of a literal, or of a part of one, is that of a new object each time. */
    if (node->kind != NODE_LIST && !node_is_place(node) &&
        (node->type.kind == TYPE_ARRAY || node_is(node->parent, NODE_UNARY, "&")))
        return varies;
    if (node_is_place(node))
        return of_place(region, node);
    return node->kind == NODE_CALL ? of_call(region, node) : of_children(region, node);
}

Invariance invariance_of(Region *region, const Node *node)
{
    Invariance *known = g_hash_table_lookup(region->known, node);
    if (!known) {
        known = unit_alloc(region->aliasing->unit, sizeof *known);
        *known = of_node(region, node);
        g_hash_table_insert(region->known, GSIZE_TO_POINTER(node), known);
    }
    return *known;
}

static bool has_value(const Function *function, const Variable *variable, const Node *loop)
{
    const Node *declarator = variable->declarator;
    if (!declarator || declarator->count > 0 || variable->in_memory ||
        node_contains(loop, declarator))
        return true;
    for (guint i = 0; i < variable->writes->len && !function->has_conditional; i++) {
        const Node *write = variable->writes->pdata[i];
        while (node_is(write->parent, NODE_BINARY, ",") || write->parent->kind == NODE_ASSIGN)
            write = write->parent;
        const Node *above = write->parent;
        const bool is_block =
            above->kind == NODE_BLOCK && !(above->parent && above->parent->kind == NODE_SWITCH);
        if ((is_block || above->init == write) && node_contains(above, loop) &&
            write->id < loop->id)
            return true;
    }
    return false;
}

bool invariance_is_harmless(const Function *function, const Node *node, const Node *loop)
{
    if (node->effects & EFFECT_RISKY)
        return false;
    for (unsigned id = node->id; id <= node->last_id; id++) {
        const Node *part = function->nodes->pdata[id];
        if (part->variable && !has_value(function, part->variable, loop) &&
            !invariance_definition(loop, part))
            return false;
    }
    return true;
}
