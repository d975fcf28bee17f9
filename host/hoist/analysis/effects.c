#include "hoist/analysis/effects.h"

#include "hoist/analysis/builtins.h"
#include "hoist/analysis/conditional.h"
#include "hoist/analysis/roots.h"

enum { LOAD_COST = 8, DIVISION_COST = 16, TRIPS_GUESS = 8, COST_LIMIT = 1 << 20 };

static void summarise(Unit *unit, Function *function);

bool effects_constant(const Unit *unit, const Node *node, gint64 *value)
{
    gint64 a = 0, b = 0;
    if (node->type.kind != TYPE_INTEGER || node->type.length != 1)
        return false;
    if (node->is_integer) {
        *value = node->value;
        return node->count == 0 && node->value >= 0 && !conditional_varies(unit, node->extent);
    }
    if (node_is(node, NODE_UNARY, "-") && is_one_of(node->type.name, "int long") &&
        effects_constant(unit, node->children[0], &a)) {
        *value = -a;
        return true;
    }
    if (!node_is(node, NODE_BINARY, "+ - *") || !effects_constant(unit, node->children[0], &a) ||
        !effects_constant(unit, node->children[1], &b) || ABS(a) > G_MAXINT32 ||
        ABS(b) > G_MAXINT32)
        return false;
    *value = *node->op == '*' ? a * b : a + (*node->op == '+' ? b : -b);
    return *value >= 0 && *value <= G_MAXINT32;
}

/* Whether a place is there, and this work-item's to read, whatever has run before. */
static bool is_always_readable(const Unit *unit, const Node *place)
{
    const Node *whole = node_whole(place);
    gint64 index = 0;
    if (!whole)
        return place->kind == NODE_VARIABLE && place->type.space != SPACE_LOCAL &&
               place->type.space != SPACE_GLOBAL;
    const Variable *variable = place_variable(place);
    if (place->kind == NODE_SUBSCRIPT && (!effects_constant(unit, place->children[1], &index) ||
                                          index < 0 || index >= whole->type.length ||
                                          (variable && variable->declarator &&
                                           conditional_varies(unit, variable->declarator->extent))))
        return false;
    return is_always_readable(unit, whole);
}

static Space space_of_place(const Node *place)
{
    while (node_whole(place))
        place = node_whole(place);
    return place->type.space;
}

static void add_access(const Function *function, Access access)
{
    if (access.space == SPACE_NONE)
        access.space = SPACE_GENERIC;
    /* Calls would otherwise multiply them. */
    for (guint i = function->accesses->len; i-- > 0;) {
        Access *last = &g_array_index(function->accesses, Access, i);
        if (last->node != access.node)
            break;
        if (last->space == access.space && last->writes == access.writes &&
            last->reads == access.reads) {
            last->roots |= access.roots;
            return;
        }
    }
    g_array_append_val(function->accesses, access);
}

/* The type of a lane does not tell, so the pointer that leads to it is asked too. */
static bool is_volatile(const Node *place)
{
    if (place->type.is_volatile)
        return true;
    if (node_whole(place))
        return is_volatile(node_whole(place));
    return pointer_operand(place) && pointer_operand(place)->type.points_to_volatile;
}

static void note_place(const Unit *unit, const Function *function, Node *place)
{
    const Node *parent = place->parent;
    const bool is_assigned = parent->kind == NODE_ASSIGN && parent->children[0] == place;
    const Variable *variable = place_variable(place);
    if (!is_assigned && !node_is_value(place))
        return;
    place->effects |= is_volatile(place) ? EFFECT_WRITES : 0;
    if (!is_always_readable(unit, place))
        place->effects |= EFFECT_RISKY;
    if (variable && !variable->in_memory)
        return;
    const Space space = space_of_place(place);
    place->effects |= EFFECT_LOADS;
    place->cost = !variable || (space != SPACE_PRIVATE && place->effects & EFFECT_RISKY) ? LOAD_COST
                  : place->effects & EFFECT_RISKY                                        ? 2
                                                                                         : 0;
    add_access(function, (Access){place, place_roots(place), space, is_assigned,
                                  !is_assigned || !is_one_of(parent->op, "=")});
}

static void note_unknown_call(const Function *function, Node *call)
{
    call->effects |= EFFECT_WRITES | EFFECT_FENCE | EFFECT_RISKY | EFFECT_LOADS;
    /* A private variable is out of its reach unless it is given a way there. */
    Roots given = 0;
    for (unsigned i = 0; i < call->count; i++) {
        const Type *type = &call->children[i]->type;
        if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION ||
            (type_is_pointer(type) && (!type->pointee || is_one_of(type->pointee, "void"))))
            given |= ANY_ROOT;
        else if (type_is_pointer(type))
            given |= pointer_roots(call->children[i]);
    }
    add_access(function, (Access){call, ANY_ROOT, SPACE_GLOBAL, true, true});
    add_access(function, (Access){call, ANY_ROOT, SPACE_LOCAL, true, true});
    add_access(function, (Access){call, given, SPACE_PRIVATE, true, true});
}

static void note_builtin(const Function *function, Node *call)
{
    const Builtin builtin = builtin_named(call->op);
    call->effects = builtin.effects;
    call->cost = builtin.cost;
    if (!builtin.is_known)
        note_unknown_call(function, call);
    if (g_str_has_prefix(call->op, "read_image") && call->count > 0 &&
        call->children[0]->type.kind != TYPE_READ_ONLY_IMAGE)
        call->effects |= EFFECT_WRITES;
    for (unsigned i = 0; i < call->count && (builtin.reads || builtin.writes); i++) {
        const Node *argument = call->children[i];
        call->effects |= argument->type.points_to_volatile ? EFFECT_WRITES : 0;
        if (type_is_pointer(&argument->type))
            add_access(function,
                       (Access){call, pointer_roots(argument), argument->used_as.pointee_space,
                                builtin.writes, builtin.reads});
    }
}

/* The callee's access as its caller sees it; no roots when it stays in the callee's variables. */
static Roots roots_in_caller(const Node *call, const Access *access)
{
    Roots roots = access->roots & ANY_ROOT;
    for (guint i = 0; i < call->callee->variables->len; i++) {
        const Variable *variable = call->callee->variables->pdata[i];
        if (variable->target & access->roots && i < call->count)
            roots |= pointer_roots(call->children[i]);
        if (variable->root & access->roots && variable->parameter < 0 &&
            variable->type.space != SPACE_PRIVATE)
            roots |= ANY_ROOT;
    }
    return roots;
}

static void note_call(Unit *unit, const Function *function, Node *call)
{
    Function *callee = call->callee;
    summarise(unit, callee);
    if (callee->summary != SUMMARY_DONE || callee->opaque) {
        call->cost = DIVISION_COST;
        note_unknown_call(function, call);
        return;
    }
    call->effects = callee->call_effects;
    call->cost = callee->body->cost;
    for (guint i = 0; i < callee->accesses->len; i++) {
        Access access = g_array_index(callee->accesses, Access, i);
        access.roots = roots_in_caller(call, &access);
        access.node = call;
        call->effects |= access.roots && access.writes ? EFFECT_WRITES : 0;
        if (access.roots)
            add_access(function, access);
    }
}

static void note_operator(const Unit *unit, const Function *function, Node *node)
{
    const bool is_float = node->type.kind == TYPE_FLOAT;
    const bool divides = is_one_of(node->op, "/ % /= %=");
    gint64 divisor = 0;
    const bool by_constant = divides && effects_constant(unit, node->children[1], &divisor);
    node->cost = divides && !(by_constant && !is_float) ? DIVISION_COST : is_float ? 3 : 1;
    /* On a CPU, a division by 0, or of the least integer by -1, traps. A float may be an integer in
     * another build. */
    if (divides && (!is_float || function->has_retyped) && !(by_constant && divisor > 0))
        node->effects |= EFFECT_RISKY;
}

static void note_own_effects(Unit *unit, Function *function, Node *node)
{
    if (node_is_place(node))
        note_place(unit, function, node);
    else if (node->kind == NODE_CALL && node->callee)
        note_call(unit, function, node);
    else if (node->kind == NODE_CALL)
        note_builtin(function, node);
    else if (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN)
        note_operator(unit, function, node);
    else if (node->kind == NODE_DECLARATOR && node->variable->in_memory)
        add_access(function, (Access){node, node->variable->root, node->type.space, true, false});
    else if (node->kind == NODE_SUBSCRIPT)
        node->effects |= EFFECT_RISKY;

    /* All but its assignments, whose reach the accesses tell. */
    function->call_effects |= node->effects;
    static const Effects of_kind[NODE_EMPTY + 1] = {[NODE_ASSIGN] = EFFECT_WRITES,
                                                    [NODE_BREAK] = EFFECT_BREAKS,
                                                    [NODE_CONTINUE] = EFFECT_CONTINUES,
                                                    [NODE_RETURN] = EFFECT_RETURNS,
                                                    [NODE_GOTO] = EFFECT_RETURNS};
    node->effects |= of_kind[node->kind];
    if (node_is_loop(node) || node->kind == NODE_GOTO)
        function->call_effects |= EFFECT_RISKY;
}

static bool is_jump_target(const Node *node)
{
    const Node *above = node->parent;
    if (node->kind != NODE_CASE)
        return node->kind == NODE_LABEL;
    while (above->kind == NODE_CASE)
        above = above->parent;
    if (above->kind == NODE_BLOCK)
        above = above->parent;
    return above->kind != NODE_SWITCH;
}

static void note_effects(Unit *unit, Function *function, Node *node)
{
    if (node->kind == NODE_CONSTANT) /* what a sizeof holds is not run */
        return;
    if (is_jump_target(node))
        function->obstacle = unit_printf(unit, "a jump leads to line %u", node_line(node));
    note_own_effects(unit, function, node);
    bool is_constant = node->count > 0 && node->kind != NODE_CALL;
    for (unsigned i = 0; i < node->count; i++) {
        Node *child = node->children[i];
        note_effects(unit, function, child);
        node->effects |= child->effects;
        node->cost = MIN(node->cost + child->cost, COST_LIMIT);
        is_constant = is_constant && (child->kind == NODE_CONSTANT || child->is_folded);
    }
    node->is_folded = is_constant && node->kind < NODE_DEREFERENCE;
    if (node->is_folded)
        node->cost = 0;
    if (node_is_loop(node)) {
        node->effects =
            (node->effects & ~(Effects)(EFFECT_BREAKS | EFFECT_CONTINUES)) | EFFECT_LOOPS;
        node->cost = MIN(node->cost * TRIPS_GUESS, COST_LIMIT);
    } else if (node->kind == NODE_SWITCH) {
        node->effects &= ~(Effects)EFFECT_BREAKS;
    }
}

static void summarise(Unit *unit, Function *function)
{
    if (function->summary != SUMMARY_NONE)
        return;
    function->summary = SUMMARY_BEGUN;
    if (function->unread) {
        function->opaque = function->obstacle = function->unread;
    } else {
        roots_find(function);
        note_effects(unit, function, function->body);
    }
    function->summary = SUMMARY_DONE;
}

void effects_find(Unit *unit)
{
    for (guint i = 0; i < unit->functions->len; i++)
        summarise(unit, unit->functions->pdata[i]);
}

static guint first_access_from(const Function *function, unsigned id)
{
    guint low = 0, high = function->accesses->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (g_array_index(function->accesses, Access, middle).node->id >= id)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const Access *effects_accesses(const Function *function, const Node *node, guint *count)
{
    const guint first = first_access_from(function, node->id);
    *count = first_access_from(function, node->last_id + 1) - first;
    return *count ? &g_array_index(function->accesses, Access, first) : NULL;
}

bool effects_assigns(const Node *node, const Variable *variable)
{
    for (guint i = 0; i < variable->writes->len; i++)
        if (node_contains(node, variable->writes->pdata[i]))
            return true;
    return false;
}
