/* An integer division or modulo by an invariant becomes a multiplication by its reciprocal. With
 * r = MAX / d, the high half of n * r is n / d or one less, for every n and every d but 0. */
#include <string.h>

#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"
#include "hoist/rewrites/rewrites.h"

enum { RECIPROCAL, QUOTIENT, REMAINDER };

/* $F is the function's name, $T the operands' type, $U its unsigned form. */
static const struct {
    const char *name, *comment, *head, *if_unsigned, *if_signed;
} helpers[] = {
    [RECIPROCAL] = {"reciprocal", "What turns a division by d into a multiplication.",
                    "$U $F($T d)", "return ~($U)0 / (d ? d : 1);",
                    "return ~($U)0 / (d < 0 ? -($U)d : d ? ($U)d : 1);"},
    [QUOTIENT] = {"quotient", "n / d. The product with d's reciprocal falls short by at most 1.",
                  "$T $F($T n, $T d, $U reciprocal)",
                  "const $U q = mul_hi(n, reciprocal);\n\treturn q + (n - q * d >= d);",
                  "const $U a = n < 0 ? -($U)n : ($U)n, b = d < 0 ? -($U)d : ($U)d;\n\t"
                  "$U q = mul_hi(a, reciprocal);\n\tq += a - q * b >= b;\n\t"
                  "return (n ^ d) < 0 ? -q : q;"},
    [REMAINDER] = {"modulo", "n % d. The product with d's reciprocal falls short by at most 1.",
                   "$T $F($T n, $T d, $U reciprocal)",
                   "const $U r = n - mul_hi(n, reciprocal) * d;\n\treturn r >= d ? r - d : r;",
                   "const $U a = n < 0 ? -($U)n : ($U)n, b = d < 0 ? -($U)d : ($U)d;\n\t"
                   "$U r = a - mul_hi(a, reciprocal) * b;\n\tr -= r >= b ? b : 0;\n\t"
                   "return n < 0 ? -r : r;"},
};

static bool is_signed(const char *type)
{
    return is_one_of(type, "int long");
}

static const char *unsigned_form(Unit *unit, const char *type)
{
    return is_signed(type) ? unit_printf(unit, "u%s", type) : type;
}

/* The type of its helpers, or NULL. What is a ulong here keeps its own word, since size_t and its
 * typedefs have 32 bits on some devices. */
static const char *helper_type(Draft *draft, const Node *node)
{
    const char *word = type_fixed_for(draft, node);
    return !word || is_one_of(node->type.name, "ulong") ? word : node->type.name;
}

/* Helpers of one type stand together. */
static int helper_order(int which, const char *type)
{
    static const char *const types[] = {"int", "uint", "long", "ulong"};
    size_t row = 0;
    while (row < G_N_ELEMENTS(types) && strcmp(types[row], type) != 0)
        row++;
    return -16 + 3 * (int)row + which;
}

/* Defines it above the file's first function that every build has, and returns its name. */
static const char *define_helper(Draft *draft, int which, const char *type)
{
    Context *context = draft->context;
    Unit *unit = context->unit;
    const Function *first = context->function;
    const File *file = first->extent.file;
    for (guint i = unit->functions->len; i-- > 0;) {
        const Function *other = unit->functions->pdata[i];
        if (other->extent.file == file && other->extent.first < first->extent.first &&
            !file->tokens[other->extent.first].open)
            first = other;
    }
    if (first->has_conditional && file->tokens[first->extent.first].open)
        draft_refuse(draft, "the function's head is under #if");
    const char *key = unit_printf(unit, "%s %s %s", first->name, helpers[which].name, type);
    const char *name = g_hash_table_lookup(context->parts, key);
    if (!name) {
        name = name_fresh(context, NULL, unit_printf(unit, "%s_%s", helpers[which].name, type));
        g_hash_table_insert(context->parts, GSIZE_TO_POINTER(key), GSIZE_TO_POINTER(name));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "/* %s */\n%s\n{\n\t%s\n}", helpers[which].comment, helpers[which].head,
                    is_signed(type) ? helpers[which].if_signed : helpers[which].if_unsigned);
    g_string_replace(text, "$F", name, 0);
    g_string_replace(text, "$T", type, 0);
    g_string_replace(text, "$U", unsigned_form(unit, type), 0);
    layout_before_function(draft, first, helper_order(which, type), text->str);
    return name;
}

/* The type that it divides in, when that is one with a helper; else NULL. */
static const char *division_type(const Node *node)
{
    const bool is_update = node_is(node, NODE_ASSIGN, "/= %=");
    if (!node_is(node, NODE_BINARY, "/ %") && !(is_update && node->children[0]->variable))
        return NULL;
    const Node *divisor = node->children[1];
    const char *type = node->type.name;
    if (is_update && (g_strcmp0(type, divisor->used_as.name) != 0 || node->children[0]->effects))
        return NULL;
    return is_one_of(type, "int uint long ulong") && divisor->kind != NODE_CONSTANT &&
                   !divisor->is_folded
               ? type
               : NULL;
}

static bool is_candidate(Context *context, const Node *node)
{
    const Node *loop = node_loop(node);
    if (!loop || !division_type(node))
        return false;
    Region *region = context_region(context, loop);
    return invariance_of(region, node->children[1]).level == INVARIANT &&
           (node->kind == NODE_ASSIGN || invariance_of(region, node->children[0]).level == VARIES);
}

static void replace_operator(Draft *draft, const Node *node, const char *type,
                             const char *reciprocal)
{
    Unit *unit = draft->context->unit;
    const Span left = node->children[0]->span, right = node->children[1]->span;
    const char *helper = define_helper(draft, *node->op == '/' ? QUOTIENT : REMAINDER, type);
    const char *target = node->kind == NODE_ASSIGN
                             ? unit_printf(unit, "%s = ", node->children[0]->variable->name)
                             : "";
    const bool touches =
        span_start(left) > 0 && g_ascii_isalpha(left.file->text[span_start(left) - 1]);
    draft_insert(draft, left.file, span_start(left), node->depth,
                 unit_printf(unit, "%s%s%s(", touches ? " " : "", target, helper));
    const Change comma = {left.file, span_end(left), span_start(right), 0, ", "};
    g_array_append_val(draft->changes, comma);
    draft_insert(draft, left.file, span_end(right), -4.0 * node->depth,
                 unit_printf(unit, ", %s)", reciprocal));
}

/* One finding takes all the divisions by the same value. */
static void rewrite_division(Context *context, const Node *node, GHashTable *done)
{
    Unit *unit = context->unit;
    const Node *divisor = node->children[1];
    const Placement placement = move_place(context, divisor, &divisor, 1);
    Draft *draft = placement.draft;
    const char *type = draft_needs_operator(draft, node) ? helper_type(draft, node) : NULL;
    if (type && !draft->refusal) {
        const char *name = name_fresh(context, context->function,
                                      unit_printf(unit, "%s_reciprocal", name_for(unit, divisor)));
        move_declare(&placement, node, KIND_DIVISION, &node->type, unsigned_form(unit, type), name,
                     unit_printf(unit, "%s(%s)", define_helper(draft, RECIPROCAL, type),
                                 move_bare(unit, divisor, placement.texts->pdata[0])));
        replace_operator(draft, node, type, name);
        g_ptr_array_add(draft->sites, GSIZE_TO_POINTER(divisor));
        for (unsigned id = node->id + 1; id <= placement.guard.covers->last_id; id++) {
            const Node *other = context_node(context, id);
            if (is_candidate(context, other) && !g_hash_table_contains(done, other) &&
                node_equal(divisor, other->children[1]) &&
                move_covers(draft, &placement, other->children[1]) &&
                draft_needs_operator(draft_new(context), other) &&
                is_one_of(helper_type(draft_new(context), other), type)) {
                replace_operator(draft, other, type, name);
                g_hash_table_add(done, GSIZE_TO_POINTER(other));
            }
        }
    }
    draft_finish(draft, KIND_DIVISION, node, WORTHWHILE_COST,
                 unit_printf(unit, "multiply by a reciprocal, computed before the loop at line %u",
                             node_line(placement.loop)));
}

void rewrite_divisions(Context *context)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint id = 0; id < context->function->nodes->len; id++) {
        const Node *node = context_node(context, id);
        if (node->kind == NODE_CONSTANT || g_hash_table_contains(context->claimed, node))
            id = node->last_id;
        else if (!g_hash_table_contains(done, node) && is_candidate(context, node))
            rewrite_division(context, node, done);
    }
}
