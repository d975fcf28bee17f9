#include "hoist/analysis/alias.h"

#include <string.h>

#include "hoist/analysis/effects.h"
#include "hoist/analysis/roots.h"
#include "hoist/analysis/tokens.h"

static bool has_bit(Roots roots, int bit)
{
    return roots >> bit & 1;
}

/* Of a pointer, or of the integer that it is cast to. */
static Roots address_roots(const Node *node)
{
    if (type_is_pointer(&node->type))
        return pointer_roots(node) & ~ANY_ROOT;
    return node->kind == NODE_CAST ? address_roots(node->children[0]) : 0;
}

/* A kernel that compares or subtracts two pointers expects that they may share a buffer. */
static Roots compared_with(const Function *function, Roots own)
{
    Roots others = 0;
    for (guint id = 0; id < function->nodes->len; id++) {
        const Node *node = function->nodes->pdata[id];
        if (!node_is(node, NODE_BINARY, "== != < <= > >= -"))
            continue;
        const Roots left = address_roots(node->children[0]),
                    right = address_roots(node->children[1]);
        if (!(left & right))
            others |= left & own ? right : right & own ? left : 0;
    }
    return others;
}

/* restrict promises more than a rewrite needs: that in the whole kernel, nothing that is written
 * is reached both through this pointer and in another way. */
static const char *restrict_obstacle(const Aliasing *aliasing, int bit, Roots written,
                                     bool has_stray_access)
{
    const Variable *parameter = aliasing->owners[bit];
    const Span name = parameter->name_span;
    const Roots partners = aliasing->overlapping[bit];
    if (partners && (partners | parameter->target) & written)
        return unit_printf(aliasing->unit, "a launch overlaps it with %s",
                           alias_names(aliasing, partners));
    const Roots compared = compared_with(aliasing->function, parameter->target);
    if (compared && (compared | parameter->target) & written)
        return unit_printf(aliasing->unit, "the kernel compares it with %s",
                           alias_names(aliasing, compared));
    if (aliasing->has_unknown_launch)
        return "a probe with a ? may overlap them";
    if (!name.file || name.file->tokens[name.first].invocation >= 0)
        return "a macro declares it";
    if (token_is(name.file, token_beside(name.file, name.first, 1), "["))
        return "it is declared as an array";
    if (parameter->points_to != parameter->target || has_stray_access)
        return "the kernel has pointers that cannot be followed";
    /* Compilers then keep its values in registers across a barrier. */
    if (parameter->target & written &&
        (aliasing->function->body->effects & (EFFECT_BARRIER | EFFECT_FENCE) ||
         aliasing->function->opaque))
        return "work-items may pass values through it";
    return NULL;
}

static void find_restrict_obstacles(Aliasing *aliasing)
{
    const Function *function = aliasing->function;
    Roots written = function->opaque ? ~(Roots)0 : 0;
    bool has_stray_access = false;
    for (guint i = 0; i < function->accesses->len; i++) {
        const Access *access = &g_array_index(function->accesses, Access, i);
        const bool is_stray = access->roots & ANY_ROOT &&
                              (access->space == SPACE_GLOBAL || access->space == SPACE_GENERIC);
        written |= !access->writes ? 0 : is_stray ? ~(Roots)0 : access->roots;
        has_stray_access |= is_stray;
    }
    for (int bit = 0; bit < ROOT_COUNT; bit++)
        if (aliasing->owners[bit] && has_bit(aliasing->owners[bit]->target, bit))
            aliasing->no_restrict[bit] =
                restrict_obstacle(aliasing, bit, written, has_stray_access);
}

Aliasing *aliasing_new(Unit *unit, const Function *function, const GArray *overlaps,
                       bool may_assume)
{
    Aliasing *aliasing = unit_alloc(unit, sizeof *aliasing);
    *aliasing = (Aliasing){unit, function, .may_assume = may_assume};
    for (guint i = 0; i < overlaps->len; i++)
        aliasing->has_unknown_launch |= g_array_index(overlaps, guint, i) == UNKNOWN_POSITION;
    for (int bit = 0; bit < ROOT_COUNT; bit++) {
        for (guint i = 0; i < function->variables->len; i++) {
            const Variable *variable = function->variables->pdata[i];
            if (has_bit(variable->root | variable->target, bit))
                aliasing->owners[bit] = variable;
        }
        for (guint i = 0; aliasing->owners[bit] && i < overlaps->len; i++) {
            const guint own = g_array_index(overlaps, guint, i);
            const guint other = g_array_index(overlaps, guint, i ^ 1);
            if ((int)own == aliasing->owners[bit]->parameter && other < function->parameters)
                aliasing->overlapping[bit] |=
                    ((const Variable *)function->variables->pdata[other])->target;
        }
    }
    find_restrict_obstacles(aliasing);
    return aliasing;
}

static bool spaces_meet(Space a, Space b)
{
    return a == b || a == SPACE_GENERIC || b == SPACE_GENERIC || a == SPACE_NONE || b == SPACE_NONE;
}

static Alias between_parameters(const Aliasing *aliasing, int a, int b)
{
    Unit *unit = aliasing->unit;
    const Variable *p = aliasing->owners[a], *q = aliasing->owners[b];
    const bool is_launched = aliasing->function->is_kernel && !aliasing->function->is_called;
    /* Each local argument of a launch gets memory of its own. */
    if (!spaces_meet(p->type.pointee_space, q->type.pointee_space) || p->type.is_restrict ||
        q->type.is_restrict || (is_launched && p->type.pointee_space == SPACE_LOCAL))
        return (Alias){};
    const Roots assumed =
        (aliasing->no_restrict[a] ? 0 : p->target) | (aliasing->no_restrict[b] ? 0 : q->target);
    if (is_launched && aliasing->may_assume && assumed)
        return (Alias){.assumed = assumed};
    const char *why = !is_launched ? "only the function's callers know; restrict would tell"
                      : assumed    ? "neither is restrict"
                                   : unit_printf(unit, "%s cannot be made restrict: %s", p->name,
                                                 aliasing->no_restrict[a]);
    return (Alias){unit_printf(unit, "%s may overlap %s, and %s", q->name, p->name, why), 0};
}

static bool is_of_program(const Variable *variable)
{
    return variable->parameter < 0 && variable->type.space == SPACE_GLOBAL;
}

static Alias between_roots(const Aliasing *aliasing, int a, int b)
{
    const Variable *p = aliasing->owners[a], *q = aliasing->owners[b];
    const bool p_is_passed = has_bit(p->target, a), q_is_passed = has_bit(q->target, b);
    if (p_is_passed && q_is_passed)
        return between_parameters(aliasing, a, b);
    if ((p_is_passed && is_of_program(q)) || (q_is_passed && is_of_program(p)))
        return (Alias){unit_printf(aliasing->unit, "%s may overlap %s", q->name, p->name), 0};
    return (Alias){};
}

Alias alias_between(const Aliasing *aliasing, const Access *access, const Access *other)
{
    Unit *unit = aliasing->unit;
    for (int a = 0; a < ROOT_COUNT && access->roots >> a; a++)
        if (has_bit(access->roots, a) && aliasing->overlapping[a] & other->roots)
            return (Alias){
                unit_printf(unit, "a launch overlaps %s with %s", aliasing->owners[a]->name,
                            alias_names(aliasing, aliasing->overlapping[a] & other->roots)),
                0};
    if (!spaces_meet(access->space, other->space) || !access->roots || !other->roots)
        return (Alias){};
    if ((access->roots | other->roots) & ANY_ROOT)
        return (Alias){"where one of the pointers leads is not known", 0};
    if (access->roots & other->roots)
        return (Alias){unit_printf(unit, "both are in %s",
                                   alias_names(aliasing, access->roots & other->roots)),
                       0};
    Alias alias = {};
    for (int a = 0; access->roots >> a; a++) {
        for (int b = 0; has_bit(access->roots, a) && other->roots >> b; b++) {
            const Alias pair = has_bit(other->roots, b) ? between_roots(aliasing, a, b) : alias;
            if (pair.reason)
                return pair;
            alias.assumed |= pair.assumed;
        }
    }
    return alias;
}

/* Splits an index into a constant and the rest, which is NULL when there is none. */
static const Node *split_index(const Unit *unit, const Node *index, gint64 *offset)
{
    if (effects_constant(unit, index, offset))
        return NULL;
    if (node_is(index, NODE_BINARY, "+ -") && effects_constant(unit, index->children[1], offset)) {
        *offset *= *index->op == '-' ? -1 : 1;
        return index->children[0];
    }
    *offset = 0;
    return index;
}

static bool are_different_members(const Node *a, const Node *b)
{
    const bool are_lanes = type_is_arithmetic(&a->children[0]->type) &&
                           is_one_of(a->op, ".x .y .z .w") && is_one_of(b->op, ".x .y .z .w");
    return (are_lanes || (a->is_own_field && b->is_own_field)) && strcmp(a->op, b->op) != 0;
}

static bool names_assigned(const Node *scope, const Node *node)
{
    bool found = node->variable && effects_assigns(scope, node->variable);
    for (unsigned i = 0; i < node->count && !found; i++)
        found = names_assigned(scope, node->children[i]);
    return found;
}

/* A variable that the scope assigns may have two values in two places that name it. */
static bool are_one_value(const Node *scope, const Node *a, const Node *b)
{
    return a && b ? !names_assigned(scope, a) && node_equal(a, b) : a == b;
}

static bool are_siblings(const Unit *unit, const Node *scope, const Node *a, const Node *b)
{
    if (a->kind != b->kind || (a->kind != NODE_SUBSCRIPT && a->kind != NODE_MEMBER) ||
        !are_one_value(scope, a->children[0], b->children[0]))
        return false;
    if (a->kind == NODE_MEMBER)
        return are_different_members(a, b);
    gint64 i = 0, j = 0;
    const Node *x = split_index(unit, a->children[1], &i),
               *y = split_index(unit, b->children[1], &j);
    return type_is_pointer(&a->children[0]->type) && i != j && ABS(i) < G_MAXINT16 &&
           ABS(j) < G_MAXINT16 && are_one_value(scope, x, y);
}

/* Kernels index past a row of an array of arrays, so only fields bound what lies within them. */
static const Node *enclosing(const Node *place)
{
    const Node *whole = node_whole(place);
    return whole && whole->kind == NODE_SUBSCRIPT && whole->type.kind == TYPE_ARRAY
               ? enclosing(whole)
               : whole;
}

bool alias_are_neighbours(const Unit *unit, const Node *scope, const Node *fixed, const Node *other)
{
    for (const Node *a = fixed; a; a = enclosing(a))
        for (const Node *b = other; b; b = enclosing(b))
            if (are_siblings(unit, scope, a, b))
                return true;
    return false;
}

const char *alias_names(const Aliasing *aliasing, Roots roots)
{
    GString *names = g_string_new(NULL);
    roots &= ~ANY_ROOT;
    for (int bit = 0; roots >> bit; bit++) {
        if (!has_bit(roots, bit))
            continue;
        if (names->len)
            g_string_append(names, roots >> bit == 1 ? " and " : ", ");
        g_string_append(names, aliasing->owners[bit]->name);
    }
    return unit_keep(aliasing->unit, g_string_free(names, FALSE));
}
