#include "hoist/analysis/unit.h"

#include <string.h>

Unit *unit_new(void)
{
    Unit *unit = g_new0(Unit, 1);
    unit->memory = g_ptr_array_new_with_free_func(g_free);
    unit->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    unit->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    unit->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    unit->texts = g_string_chunk_new(1 << 16);
    unit->files = unit_list(unit);
    unit->functions = unit_list(unit);
    unit->macros = unit_table(unit, g_str_hash, g_str_equal);
    unit->global_names = unit_table(unit, g_str_hash, g_str_equal);
    unit->type_names = unit_table(unit, g_str_hash, g_str_equal);
    unit->wild_names = unit_table(unit, g_str_hash, g_str_equal);
    unit->open_names = unit_table(unit, g_str_hash, g_str_equal);
    unit->defaults = unit_table(unit, g_str_hash, g_str_equal);
    unit->retyped = unit_table(unit, g_str_hash, g_str_equal);
    unit->open_types = unit_table(unit, g_str_hash, g_str_equal);
    unit->partial_types = unit_table(unit, g_str_hash, g_str_equal);
    unit->bodies = unit_table(unit, g_str_hash, g_str_equal);
    unit->redeclared = unit_table(unit, g_str_hash, g_str_equal);
    unit->typedef_kinds = unit_table(unit, g_str_hash, g_str_equal);
    return unit;
}

void unit_free(Unit *unit)
{
    g_ptr_array_unref(unit->memory);
    g_ptr_array_unref(unit->lists);
    g_ptr_array_unref(unit->arrays);
    g_ptr_array_unref(unit->tables);
    g_string_chunk_free(unit->texts);
    g_free(unit);
}

static void *add(GPtrArray *owner, void *item)
{
    g_ptr_array_add(owner, item);
    return item;
}

void *unit_alloc(Unit *unit, size_t size)
{
    return add(unit->memory, g_malloc0(size));
}

GPtrArray *unit_list(Unit *unit)
{
    return add(unit->lists, g_ptr_array_new());
}

GArray *unit_array(Unit *unit, size_t element_size)
{
    return add(unit->arrays, g_array_new(FALSE, TRUE, (guint)element_size));
}

GHashTable *unit_table(Unit *unit, GHashFunc hash, GEqualFunc equal)
{
    return add(unit->tables, g_hash_table_new(hash, equal));
}

const char *unit_keep(Unit *unit, char *taken)
{
    const char *kept = g_string_chunk_insert_const(unit->texts, taken);
    g_free(taken);
    return kept;
}

const char *unit_printf(Unit *unit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return unit_keep(unit, text);
}

bool is_one_of(const char *word, const char *words)
{
    const size_t length = word ? strlen(word) : 0;
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool node_is(const Node *node, NodeKind kind, const char *ops)
{
    return node && node->kind == kind && is_one_of(node->op, ops);
}

bool node_is_loop(const Node *node)
{
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

bool node_contains(const Node *outer, const Node *inner)
{
    return outer && inner && outer->id <= inner->id && inner->id <= outer->last_id;
}

static bool have_one_shape(const Node *a, const Node *b)
{
    if (a->kind != b->kind || a->count != b->count || a->variable != b->variable ||
        a->type.kind != b->type.kind || strcmp(a->op, b->op) != 0 ||
        g_strcmp0(a->type.name, b->type.name) != 0)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (!have_one_shape(a->children[i], b->children[i]))
            return false;
    return true;
}

static bool have_one_spelling(Span a, Span b)
{
    bool is_same = a.file && b.file && a.last - a.first == b.last - b.first;
    for (int i = 0; is_same && a.first + i <= a.last; i++)
        is_same = strcmp(a.file->tokens[a.first + i].text, b.file->tokens[b.first + i].text) == 0;
    return is_same;
}

bool node_equal(const Node *a, const Node *b)
{
    /* Two macros that agree in this build may differ in the next. */
    return a == b || (have_one_shape(a, b) &&
                      (!(a->is_open || b->is_open) || have_one_spelling(a->span, b->span)));
}

unsigned node_line(const Node *node)
{
    while (node->parent && !node->extent.file)
        node = node->parent;
    return node->extent.file ? node->extent.file->tokens[node->extent.first].line : 0;
}

const Node *node_loop(const Node *node)
{
    for (; node->parent; node = node->parent)
        if (node_is_loop(node->parent) && node != node->parent->init)
            return node->parent;
    return NULL;
}

const Node *node_whole(const Node *place)
{
    if (place->kind != NODE_MEMBER && place->kind != NODE_SUBSCRIPT)
        return NULL;
    const Node *base = place->children[0];
    const bool is_index =
        place->kind == NODE_SUBSCRIPT && base->type.kind == TYPE_INTEGER && base->type.length == 1;
    return base->type.kind == TYPE_POINTER || is_index ? NULL : base;
}

bool node_is_place(const Node *node)
{
    if (node_whole(node))
        return node_is_place(node_whole(node));
    return node->kind == NODE_VARIABLE || node->kind == NODE_DEREFERENCE ||
           node->kind == NODE_SUBSCRIPT || node->kind == NODE_MEMBER;
}

bool node_is_value(const Node *node)
{
    const Node *parent = node->parent;
    if (node->kind >= NODE_DECLARATOR || node->type.kind == TYPE_ARRAY || !parent)
        return false;
    if (!node_is_place(node))
        return true;
    return node_whole(parent) != node && !node_is(parent, NODE_UNARY, "&") &&
           !(parent->kind == NODE_ASSIGN && parent->children[0] == node);
}

bool type_is_arithmetic(const Type *type)
{
    return (type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT) && type->name;
}

bool type_is_vector(const Type *type)
{
    return type->kind != TYPE_ARRAY && type->length > 1;
}

bool type_is_pointer(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}
