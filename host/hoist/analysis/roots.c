#include "hoist/analysis/roots.h"

Variable *place_variable(const Node *place)
{
    while (node_whole(place))
        place = node_whole(place);
    return place->kind == NODE_VARIABLE ? place->variable : NULL;
}

const Node *pointer_operand(const Node *node)
{
    for (unsigned i = 0; i < node->count; i++)
        if (type_is_pointer(&node->children[i]->type))
            return node->children[i];
    return NULL;
}

Roots place_roots(const Node *place)
{
    if (node_whole(place))
        return place_roots(node_whole(place));
    if (place->kind == NODE_VARIABLE)
        return place->variable->root;
    return node_is_place(place) && pointer_operand(place) ? pointer_roots(pointer_operand(place))
                                                          : ANY_ROOT;
}

Roots pointer_roots(const Node *pointer)
{
    if (pointer->type.kind == TYPE_ARRAY)
        return place_roots(pointer);
    if (pointer->kind == NODE_VARIABLE)
        return pointer->variable->points_to;
    if (node_is(pointer, NODE_UNARY, "&"))
        return place_roots(pointer->children[0]);
    if (pointer->kind == NODE_CHOICE)
        return pointer_roots(pointer->children[1]) | pointer_roots(pointer->children[2]);
    if (node_is(pointer, NODE_ASSIGN, "=") || node_is(pointer, NODE_BINARY, ","))
        return pointer_roots(pointer->children[1]);
    if (pointer->is_integer && pointer->value == 0)
        return 0;
    const bool is_derived =
        pointer->kind == NODE_ASSIGN || pointer->kind == NODE_BINARY || pointer->kind == NODE_CAST;
    return is_derived && pointer_operand(pointer) ? pointer_roots(pointer_operand(pointer))
                                                  : ANY_ROOT;
}

static void find_variables_in_memory(const Function *function)
{
    for (guint i = 0; i < function->nodes->len; i++) {
        Node *node = function->nodes->pdata[i];
        Variable *variable = node_is_place(node) ? place_variable(node) : NULL;
        if (!variable)
            continue;
        const bool is_shared = variable->parameter < 0 &&
                               (!variable->declarator || variable->type.space == SPACE_LOCAL ||
                                variable->type.space == SPACE_GLOBAL);
        const bool is_fixed = variable->type.space == SPACE_CONSTANT ||
                              variable->type.kind == TYPE_OTHER; /* such as a sampler */
        variable->in_memory |= node->type.kind == TYPE_ARRAY || (is_shared && !is_fixed) ||
                               node_is(node->parent, NODE_UNARY, "&");
        if (node->parent->kind == NODE_ASSIGN && node->parent->children[0] == node)
            g_ptr_array_add(variable->writes, node->parent);
    }
}

static Roots next_root(Roots *last)
{
    *last = *last == ANY_ROOT ? ANY_ROOT : MAX(*last << 1, 1);
    return *last;
}

/* A pointer can lead wherever any assignment in the function makes it lead. */
void roots_find(const Function *function)
{
    find_variables_in_memory(function);
    Roots last = 0;
    for (guint i = 0; i < function->variables->len; i++) {
        Variable *variable = function->variables->pdata[i];
        if (variable->parameter >= 0 && variable->type.kind == TYPE_POINTER)
            variable->points_to = variable->target = next_root(&last);
        if (variable->in_memory)
            variable->root = next_root(&last);
        if (variable->in_memory || (variable->parameter < 0 && !variable->declarator))
            variable->points_to |= ANY_ROOT;
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = 0; i < function->nodes->len; i++) {
            const Node *node = function->nodes->pdata[i];
            const Node *target = node_is(node, NODE_ASSIGN, "=") ? node->children[0] : node;
            Variable *variable = target->variable;
            if (!variable || variable->type.kind != TYPE_POINTER || node->count == 0)
                continue;
            const Roots roots = pointer_roots(node->children[node->count - 1]);
            grew |= (roots & ~variable->points_to) != 0;
            variable->points_to |= roots;
        }
    }
}
