/* A loop calls a helper with some arguments that change and some that do not. The part of the
 * helper that needs only the latter becomes a function of its own, which is called before the loop,
 * and the helper takes its result as one more parameter. Other callers keep the old name. */
#include <string.h>

#include "hoist/analysis/conditional.h"
#include "hoist/analysis/contraction.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"
#include "hoist/rewrites/rewrites.h"

/* It changes a signature, so it must save at least a division. */
enum { PART_COST = 16 };

typedef struct {
    const Node *node;
    GPtrArray *parameters;  /* Variable *: those that it reads */
    GPtrArray *definitions; /* the declarators that it needs */
    unsigned cost;
} Part;

/* The helper's side of the rewrite, which all its calls share. */
typedef struct {
    Draft *draft;
    const char *type, *value, *function, *rest;
} Split;

static int compare_nodes(const void *a, const void *b)
{
    return (int)(*(const Node *const *)a)->id - (int)(*(const Node *const *)b)->id;
}

static int compare_parameters(const void *a, const void *b)
{
    return (*(const Variable *const *)a)->parameter - (*(const Variable *const *)b)->parameter;
}

/* Whether the node is harmless arithmetic on parameters and on declarations that can be copied. */
static bool gather(const Context *context, const Function *helper, const Node *node, Part *part)
{
    if (node->effects || node_loop(node))
        return false;
    part->cost += node->cost;
    for (unsigned id = node->id; id <= node->last_id; id++) {
        Variable *variable = ((const Node *)helper->nodes->pdata[id])->variable;
        const Node *declarator = variable ? variable->declarator : NULL;
        if (!variable || g_ptr_array_find(part->parameters, variable, NULL) ||
            g_ptr_array_find(part->definitions, declarator, NULL))
            continue;
        if (variable->writes->len > 0 || !type_is_arithmetic(&variable->type))
            return false;
        if (variable->parameter >= 0)
            g_ptr_array_add(part->parameters, variable);
        if (!declarator)
            continue;
        g_ptr_array_add(part->definitions, GSIZE_TO_POINTER(declarator));
        if (declarator->count == 0 || !layout_declaration(declarator).file ||
            !name_is_unique(context, helper, helper->body, variable) ||
            !gather(context, helper, declarator->children[0], part))
            return false;
    }
    return true;
}

static void find_dearest(const Context *context, Region *region, const Node *node, Part *best)
{
    Unit *unit = context->unit;
    if (node->kind == NODE_CONSTANT)
        return;
    if (node->span.file && node->twin == node && node->cost > 0 && node_is_value(node) &&
        type_is_arithmetic(&node->type) && !move_is_fused(node) &&
        invariance_of(region, node).level == INVARIANT) {
        Part part = {node, unit_list(unit), unit_list(unit), 0};
        if (gather(context, region->aliasing->function, node, &part)) {
            *best = part.cost > best->cost && part.parameters->len > 0 ? part : *best;
            return;
        }
    }
    for (unsigned i = 0; i < node->count; i++)
        find_dearest(context, region, node->children[i], best);
}

static Part part_for(Context *context, const Node *call)
{
    Unit *unit = context->unit;
    const Function *helper = call->callee;
    Region *loop = context_region(context, node_loop(call));
    Region *body = region_new(aliasing_new(unit, helper, unit_array(unit, sizeof(guint)), false),
                              helper->body);
    for (unsigned i = 0; i < call->count; i++)
        if (invariance_of(loop, call->children[i]).level != INVARIANT)
            g_ptr_array_add(body->varying, helper->variables->pdata[i]);
    Part part = {};
    find_dearest(context, body, helper->body, &part);
    if (part.node) {
        g_ptr_array_sort(part.parameters, compare_parameters);
        g_ptr_array_sort(part.definitions, compare_nodes);
    }
    return part;
}

static const char *copy_span(Unit *unit, Span span)
{
    return layout_copy(unit, span.file, span_start(span), span_end(span));
}

static const char *list_of(Draft *draft, const GPtrArray *variables, guint count, bool with_types)
{
    Unit *unit = draft->context->unit;
    const char *list = "";
    for (guint i = 0; i < count; i++) {
        const Variable *variable = variables->pdata[i];
        const char *type = with_types ? type_for_variable(draft, variable) : NULL;
        list = unit_printf(unit, "%s%s%s%s%s", list, i ? ", " : "", type ? type : "",
                           type ? " " : "", variable->name);
    }
    return list;
}

static bool is_named_once(const Unit *unit, const Function *helper, const Function *caller)
{
    const File *file = helper->extent.file;
    int mentions = 0, calls = 0;
    for (int at = 0; at < file->count; at++)
        mentions += token_is(file, at, helper->name);
    for (guint i = 0; i < unit->functions->len; i++) {
        const GPtrArray *callees = ((const Function *)unit->functions->pdata[i])->callees;
        for (guint c = 0; c < callees->len; c++)
            calls += callees->pdata[c] == helper;
    }
    /* A header's helpers are for other files too. */
    return mentions == 2 && calls == 1 && caller->extent.file == file && caller->is_kernel;
}

/* Whether nothing but the part and the declarations that went with it names the variable. */
static bool is_left_unused(const Function *helper, const Variable *variable, const GPtrArray *gone)
{
    for (guint id = 0; id < helper->nodes->len; id++) {
        const Node *use = helper->nodes->pdata[id];
        bool is_gone = use->kind != NODE_VARIABLE || use->variable != variable;
        for (guint i = 0; i < gone->len && !is_gone; i++)
            is_gone = node_contains(gone->pdata[i], use);
        if (!is_gone)
            return false;
    }
    return true;
}

static void define_part(Split *split, const Function *helper, const Part *part)
{
    Draft *draft = split->draft;
    Unit *unit = draft->context->unit;
    const char *body = unit_printf(unit, "return %s;",
                                   move_bare(unit, part->node, copy_span(unit, part->node->span)));
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    g_ptr_array_add(gone, GSIZE_TO_POINTER(part->node));
    for (guint i = part->definitions->len; i-- > 0;) {
        const Node *declarator = part->definitions->pdata[i];
        draft_needs_span(draft, declarator->children[0]);
        body = unit_printf(unit, "%s\n\t%s", copy_span(unit, layout_declaration(declarator)), body);
        if (is_left_unused(helper, declarator->variable, gone)) {
            layout_remove(draft, layout_declaration(declarator));
            g_ptr_array_add(gone, GSIZE_TO_POINTER(declarator));
        }
    }
    const char *specifiers = "";
    for (int at = helper->extent.first; token_is(helper->extent.file, at, "static inline"); at++)
        specifiers = unit_printf(unit, "%s%s ", specifiers, helper->extent.file->tokens[at].text);
    layout_before_function(
        draft, helper, 0,
        unit_printf(unit, "%s%s %s(%s)\n{\n\t%s\n}", specifiers, split->type, split->function,
                    list_of(draft, part->parameters, part->parameters->len, true), body));
}

/* The helper under its old name and signature. */
static void define_wrapper(const Split *split, const Function *helper, const Part *part, int close)
{
    Draft *draft = split->draft;
    Unit *unit = draft->context->unit;
    const Span head = {helper->extent.file, helper->extent.first, close};
    draft_replace(draft, helper->name_span, split->rest);
    layout_after_function(
        draft, helper,
        unit_printf(unit, "%s\n{\n\t%s%s(%s, %s(%s));\n}", copy_span(unit, head),
                    helper->result.kind == TYPE_VOID ? "" : "return ", split->rest,
                    list_of(draft, helper->variables, helper->parameters, false), split->function,
                    list_of(draft, part->parameters, part->parameters->len, false)));
}

static bool can_split(Draft *draft, const Function *helper, const Part *part)
{
    const Span name = helper->name_span;
    if (!name.file || name.file->tokens[name.first].invocation >= 0 ||
        !token_is(name.file, name.first + 1, "(") ||
        !token_is(name.file, helper->extent.last, "}") ||
        strlen(name.file->text) != name.file->length)
        return draft_refuse(draft, "a macro declares %s", helper->name);
    for (int at = helper->extent.first; at <= helper->extent.last; at++)
        if (is_one_of(token_directive(name.file, at), "define undef") ||
            contraction_is_set_by(draft->context->unit, name.file, at) ||
            (is_one_of(token_directive(name.file, at), "pragma") &&
             token_is(name.file, at, "OPENCL")))
            return draft_refuse(draft, "%s has a directive at line %u", helper->name,
                                name.file->tokens[at].line);
    return draft_needs_span(draft, part->node);
}

static const Split *split_helper(Context *context, const Function *helper, const Part *part)
{
    Unit *unit = context->unit;
    const char *key = unit_printf(unit, "%s %u", helper->name, part->node->id);
    Split *split = g_hash_table_lookup(context->parts, key);
    if (split)
        return split;
    split = unit_alloc(unit, sizeof *split);
    g_hash_table_insert(context->parts, GSIZE_TO_POINTER(key), split);
    Draft *draft = split->draft = draft_new(context);
    const Node *parent = part->node->parent;
    /* A variable that holds just the part becomes the parameter. */
    const Variable *held = parent->kind == NODE_DECLARATOR ? parent->variable : NULL;
    if (held &&
        (held->writes->len > 0 || held->in_memory || held->type.is_volatile ||
         !type_is_arithmetic(&held->type) || parent->parent->parent->kind != NODE_BLOCK ||
         !layout_declaration(parent).file || !name_is_unique(context, helper, helper->body, held)))
        held = NULL;
    split->type = held ? type_for_variable(draft, held) : type_for(draft, part->node);
    if (!split->type || !can_split(draft, helper, part))
        return split;
    split->value = held ? held->name : name_fresh(context, helper, name_for(unit, part->node));
    split->function =
        name_fresh(context, NULL, unit_printf(unit, "%s_%s", helper->name, split->value));
    split->rest = is_named_once(unit, helper, context->function)
                      ? helper->name
                      : name_fresh(context, NULL,
                                   unit_printf(unit, "%s_given_%s", helper->name, split->value));
    if (held)
        layout_remove(draft, layout_declaration(parent));
    else
        draft_replace(draft, part->node->span, split->value);
    define_part(split, helper, part);
    const File *file = helper->name_span.file;
    const int close = file->tokens[helper->name_span.first + 1].partner;
    draft_insert(draft, file, file->tokens[token_beside(file, close, -1)].end, 0,
                 unit_printf(unit, ", const %s %s", split->type, split->value));
    if (split->rest != helper->name)
        define_wrapper(split, helper, part, close);
    return split;
}

static void rewrite_call(Context *context, const Node *call, const Part *part)
{
    Unit *unit = context->unit;
    GPtrArray *arguments = unit_list(unit);
    for (guint i = 0; i < part->parameters->len; i++)
        g_ptr_array_add(arguments,
                        call->children[((const Variable *)part->parameters->pdata[i])->parameter]);
    const Placement placement =
        move_place(context, call, (const Node *const *)arguments->pdata, arguments->len);
    Draft *draft = placement.draft;
    const Split *split = split_helper(context, call->callee, part);
    const Span span = call->extent, helper = call->callee->extent;
    if (!draft_needs_span(draft, call) || call->twin != call ||
        !token_is(span.file, span.first, call->op) || span.file->tokens[span.first].through >= 0 ||
        span.file->tokens[span.first + 1].partner != span.last)
        draft_refuse(draft, "the call is part of a macro, at line %u", node_line(call));
    guint own = 0, other = 0;
    g_ptr_array_find(unit->functions, context->function, &own);
    g_ptr_array_find(unit->functions, call->callee, &other);
    if (other > own)
        draft_refuse(draft, "%s is defined after its call", call->op);
    if (!conditional_covers(helper, span) || g_hash_table_contains(unit->open_names, call->op))
        draft_refuse(draft, "%s is under #if", call->op);
    if (draft_include(draft, split->draft)) {
        const char *name = name_fresh(context, context->function, split->value), *list = "";
        for (guint i = 0; i < arguments->len; i++)
            list = unit_printf(unit, "%s%s%s", list, i ? ", " : "",
                               (const char *)placement.texts->pdata[i]);
        move_declare(&placement, call, KIND_HELPER, &part->node->type, split->type, name,
                     unit_printf(unit, "%s(%s)", split->function, list));
        if (split->rest != call->callee->name)
            draft_replace(draft, (Span){span.file, span.first, span.first}, split->rest);
        draft_insert(draft, span.file,
                     span.file->tokens[token_beside(span.file, span.last, -1)].end,
                     -4.0 * call->depth, unit_printf(unit, ", %s", name));
        g_ptr_array_extend(draft->sites, arguments, NULL, NULL);
    }
    draft_finish(draft, KIND_HELPER, call, part->cost,
                 unit_printf(unit,
                             "compute the part of %s at line %u once, before the loop at line %u",
                             call->op, node_line(part->node), node_line(placement.loop)));
}

void rewrite_helpers(Context *context)
{
    for (guint id = 0; id < context->function->nodes->len; id++) {
        const Node *call = context_node(context, id);
        const Function *helper = call->callee;
        if (call->kind == NODE_CONSTANT)
            id = call->last_id;
        if (!helper || !node_loop(call) || helper->opaque || helper->obstacle ||
            helper->is_kernel || helper == context->function || call->count != helper->parameters ||
            invariance_of(context_region(context, node_loop(call)), call).level == INVARIANT)
            continue;
        const Part part = part_for(context, call);
        if (part.cost >= PART_COST)
            rewrite_call(context, call, &part);
    }
}
