#include "hoist/rewrites/guard.h"

#include <string.h>

#include "hoist/analysis/effects.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"

static const Effects LEAVES = EFFECT_RETURNS | EFFECT_BREAKS | EFFECT_CONTINUES;

/* One thing that must hold on the way from the loop to the node. */
typedef struct {
    const Node *test; /* a condition, or a loop that must run a trip */
    bool is_negated;
} Step;

/* A variable that a for loop's first clause sets. */
typedef struct {
    Variable *variable;
    const Node *value;
} Counter;

static bool follows_no_jump(Draft *draft, const Node *statement)
{
    for (Node *const *earlier = statement->parent->children; *earlier != statement; earlier++)
        if ((*earlier)->effects & LEAVES)
            return draft_refuse(draft, "the jump at line %u may skip it", node_line(*earlier));
    return true;
}

static bool note_step(GArray *steps, const Node *child, Draft *draft)
{
    const Node *parent = child->parent;
    const bool is_first = parent->children[0] == child;
    Step step = {};
    if (parent->kind == NODE_BLOCK)
        return follows_no_jump(draft, child);
    if (parent->kind == NODE_IF || parent->kind == NODE_CHOICE) {
        step = (Step){is_first ? NULL : parent->children[0], parent->children[1] != child};
    } else if (node_is(parent, NODE_BINARY, "&& ||")) {
        step = (Step){is_first ? NULL : parent->children[0], *parent->op == '|'};
    } else if (parent->kind == NODE_SWITCH && !is_first) {
        return draft_refuse(draft, "the switch at line %u may skip it", node_line(parent));
    } else if (child == parent->step || (parent->kind == NODE_DO && !is_first)) {
        if (parent->body->effects & (EFFECT_RETURNS | EFFECT_BREAKS))
            return draft_refuse(draft, "a jump out of the loop may skip it");
        step.test = parent->kind == NODE_DO ? NULL : parent;
    } else if (child == parent->body && parent->kind != NODE_DO) {
        step.test = parent;
    }
    /* With vectors, both sides are evaluated. */
    const Node *decider = parent->kind == NODE_BINARY ? parent : step.test;
    if (step.test &&
        (node_is_loop(decider) ? decider->condition != NULL : !type_is_vector(&decider->type)))
        g_array_prepend_val(steps, step);
    return true;
}

static bool find_counters(const Node *init, GArray *counters)
{
    if (node_is(init, NODE_BINARY, ",") || init->kind == NODE_DECLARATION) {
        for (unsigned i = 0; i < init->count; i++)
            if (!find_counters(init->children[i], counters))
                return false;
        return true;
    }
    const bool is_assignment = node_is(init, NODE_ASSIGN, "=");
    if (!is_assignment && (init->kind != NODE_DECLARATOR || init->count == 0))
        return false;
    const Counter counter = {(is_assignment ? init->children[0] : init)->variable,
                             init->children[init->count - 1]};
    g_array_append_val(counters, counter);
    return counter.variable && !counter.variable->in_memory &&
           !counter.variable->type.is_volatile && !(counter.value->effects & EFFECT_WRITES);
}

static bool is_operand(const Node *node)
{
    const Span span = node->span;
    return (node->kind != NODE_BINARY && node->kind != NODE_CHOICE && node->kind != NODE_UNARY) ||
           (span.file && span.file->tokens[span.first].partner == span.last);
}

static bool point_alike(const Type *a, const Type *b)
{
    return (a->pointee || a->record) && g_strcmp0(a->pointee, b->pointee) == 0 &&
           g_strcmp0(a->record, b->record) == 0;
}

/* The counter's first value, converted as its assignment converts it. */
static const char *first_value(Draft *draft, const Counter *counter, const Node *target,
                               const GArray *earlier)
{
    Unit *unit = draft->context->unit;
    const Type *type = &counter->variable->type;
    const char *text = move_text(draft, counter->value, target, earlier);
    if (!text)
        return NULL;
    /* A subscript or a member may follow it, and binds tighter than a cast or a star. */
    const bool has_prefix =
        counter->value->kind == NODE_CAST || counter->value->kind == NODE_DEREFERENCE;
    text = is_operand(counter->value) && !has_prefix ? text : unit_printf(unit, "(%s)", text);
    if (!type_is_arithmetic(type))
        return point_alike(type, &counter->value->type) ? text : NULL;
    if (g_strcmp0(type->name, counter->value->type.name) == 0 &&
        !type_is_open(unit, counter->variable))
        return text;
    const char *name = type_for_variable(draft, counter->variable);
    return name ? unit_printf(unit, type_is_vector(type) ? "((%s)%s)" : "(%s)%s", name, text)
                : NULL;
}

/* `i = 0; i < n` reads best as n > 0, and `i = 0; i < 8` needs no test. False for other forms. */
static bool simple_entry(Draft *draft, const Node *loop, const GArray *counters, const Node *target,
                         const GArray *substitutions, const char **text)
{
    Unit *unit = draft->context->unit;
    const Node *test = loop->condition;
    const Counter *counter = (const Counter *)counters->data;
    gint64 first = 0, bound = 0;
    if (counters->len != 1 || !node_is(test, NODE_BINARY, "< <=") ||
        test->children[0]->variable != counter->variable ||
        counter->variable->type.kind != TYPE_INTEGER ||
        is_one_of(counter->variable->type.name, "bool") ||
        !effects_constant(unit, counter->value, &first) || first < 0 || first > G_MAXINT8)
        return false;
    const Node *limit = test->children[1];
    if (effects_constant(unit, limit, &bound) && bound >= first + !test->op[1]) {
        *text = "";
        return true;
    }
    /* An enum has no name, and another build may compare without a sign. */
    if (!limit->type.name || !limit->used_as.name || type_is_open(unit, counter->variable))
        return false;
    /* An int limit that the counter's type made unsigned must stay so. */
    if (!limit->span.file || (g_strcmp0(limit->type.name, limit->used_as.name) != 0 &&
                              *limit->used_as.name == 'u' && *limit->type.element != 'u'))
        return false;
    const char *bound_text = move_text(draft, limit, target, substitutions);
    /* Its brackets may be in a macro's body. */
    const bool binds = is_operand(limit) || limit->kind == NODE_UNARY ||
                       node_is(limit, NODE_BINARY, "+ - * / % << >>");
    *text = bound_text ? unit_printf(unit, binds ? "%s >%s %d" : "(%s) >%s %d", bound_text,
                                     test->op + 1, (int)first)
                       : NULL;
    return true;
}

/* A condition as an operand of && and of ?:, which takes no float. */
static const char *as_test(Unit *unit, const Node *test, const char *text, bool is_negated)
{
    if (!text)
        return NULL;
    const char *operand = is_operand(test) ? text : unit_printf(unit, "(%s)", text);
    if (test->type.kind != TYPE_INTEGER)
        return unit_printf(unit, "%s %s 0", operand, is_negated ? "==" : "!=");
    if (is_negated)
        return unit_printf(unit, "!%s", operand);
    return test->kind == NODE_CHOICE || node_is(test, NODE_BINARY, "|| ,") ? operand : text;
}

static Region *region_given(Context *context, const Node *loop, const GArray *counters)
{
    Region *region = region_new(context->aliasing, loop);
    region->defines = context_region(context, loop);
    for (guint i = 0; i < counters->len; i++)
        g_ptr_array_add(region->given, g_array_index(counters, Counter, i).variable);
    return region;
}

static bool holds(Draft *draft, Region *region, const Node *node)
{
    const Invariance invariance = invariance_of(region, node);
    draft->assumed |= invariance.level == INVARIANT ? invariance.assumed : 0;
    return invariance.level == INVARIANT;
}

/* Whether the loop's first test comes out the same whenever `target` would make it. */
static bool entry_is_invariant(Draft *draft, const Node *loop, const GArray *counters,
                               const Node *target)
{
    Region *region = context_region(draft->context, target);
    bool is_invariant = true;
    for (guint i = 0; i < counters->len && is_invariant; i++)
        is_invariant = holds(draft, region, g_array_index(counters, Counter, i).value);
    return is_invariant &&
           holds(draft, region_given(draft->context, target, counters), loop->condition);
}

/* The test that the loop runs a trip; "" when it always does, and NULL when it cannot be told. */
static const char *entry_test(Draft *draft, const Node *loop, const Node *target, Guard *guard)
{
    g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(Counter));
    g_autoptr(GArray) substitutions = g_array_new(FALSE, FALSE, sizeof(Substitution));
    gint64 constant = 0;
    if (effects_constant(draft->context->unit, loop->condition, &constant) && constant)
        return "";
    if ((loop->init && !find_counters(loop->init, counters)) ||
        loop->condition->effects & EFFECT_WRITES)
        return NULL;
    /* The target's own test is made where the guard is, so it may change later. */
    if (loop == target) {
        Draft *trial = draft_new(draft->context);
        guard->is_stable = entry_is_invariant(trial, loop, counters, target) &&
                           !(loop->condition->effects & EFFECT_LOADS) && !trial->assumed;
    } else if (!entry_is_invariant(draft, loop, counters, target)) {
        return NULL;
    }
    for (guint i = 0; i < counters->len; i++) {
        const Counter *counter = &g_array_index(counters, Counter, i);
        const Substitution substitution = {counter->variable,
                                           first_value(draft, counter, target, substitutions)};
        if (!substitution.text)
            return NULL;
        g_array_prepend_val(substitutions, substitution);
    }
    const char *text = NULL;
    if (simple_entry(draft, loop, counters, target, substitutions, &text))
        return text;
    return as_test(draft->context->unit, loop->condition,
                   move_text(draft, loop->condition, target, substitutions), false);
}

static void conjoin(Unit *unit, Guard *guard, const char *test)
{
    if (*test && g_strcmp0(guard->condition, test) != 0)
        guard->condition =
            guard->condition ? unit_printf(unit, "%s && %s", guard->condition, test) : test;
}

static bool test_before(Draft *draft, const GArray *steps, const Node *loop, Guard *guard)
{
    Unit *unit = draft->context->unit;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        const char *text = NULL;
        if (node_is_loop(step->test))
            text = entry_test(draft, step->test, loop, guard);
        else if (holds(draft, context_region(draft->context, loop), step->test))
            text = as_test(unit, step->test, move_text(draft, step->test, loop, NULL),
                           step->is_negated);
        if (!text)
            return draft_refuse(draft, "whether it runs depends on the %s at line %u",
                                node_is_loop(step->test) ? "loop" : "test", node_line(step->test));
        conjoin(unit, guard, text);
    }
    return true;
}

static bool only_counts(Draft *draft, Region *region, const Node *step)
{
    if (node_is(step, NODE_BINARY, ","))
        return only_counts(draft, region, step->children[0]) &&
               only_counts(draft, region, step->children[1]);
    return step->kind == NODE_ASSIGN &&
           g_ptr_array_find(region->given, step->children[0]->variable, NULL) &&
           (step->count == 1 || holds(draft, region, step->children[1]));
}

/* Where the tests depend only on the counters, a copy of the loop can look for a trip that passes
 * them. It must not get further than the loop itself would. */
static bool search_before(Draft *draft, const GArray *steps, const Node *loop, Guard *guard)
{
    Context *context = draft->context;
    g_autoptr(GArray) counters = g_array_new(FALSE, FALSE, sizeof(Counter));
    g_autoptr(GArray) unchanged = g_array_new(FALSE, FALSE, sizeof(Substitution));
    const Span head = loop->extent;
    if (!loop->init || !loop->step || !loop->condition || !find_counters(loop->init, counters) ||
        loop->body->effects & (EFFECT_RETURNS | EFFECT_BREAKS) ||
        !token_is(head.file, head.first, "for") || !token_is(head.file, head.first + 1, "(") ||
        g_array_index(steps, Step, 0).test != loop || !node_contains(loop->body, guard->covers))
        return false;
    Region *region = region_given(context, loop, counters);
    for (guint i = 0; i < counters->len; i++) {
        Variable *counter = g_array_index(counters, Counter, i).variable;
        g_array_append_vals(unchanged, &(Substitution){counter, NULL}, 1);
        if (effects_assigns(loop->body, counter))
            return false;
    }
    for (unsigned id = loop->id; id < loop->body->id; id++)
        if (g_hash_table_contains(context->claimed, context_node(context, id)))
            return false;
    if (!entry_is_invariant(draft, loop, counters, loop) || !only_counts(draft, region, loop->step))
        return false;
    for (guint i = 1; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        if (node_is_loop(step->test) || !holds(draft, region, step->test))
            return false;
        const char *text = as_test(context->unit, step->test,
                                   move_text(draft, step->test, loop, unchanged), step->is_negated);
        if (!text)
            return false;
        conjoin(context->unit, guard, text);
    }
    for (unsigned id = loop->id; id < loop->body->id; id++)
        g_hash_table_add(context->copied, GSIZE_TO_POINTER(context_node(context, id)));
    const Token *open = &head.file->tokens[head.first + 1];
    guard->search = layout_copy(context->unit, head.file, span_start(head),
                                head.file->tokens[open->partner].end);
    return guard->condition;
}

bool guard_find(Draft *draft, const Node *node, const Node *loop, Guard *guard)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    const Node *covers = loop;
    for (const Node *child = node; child != loop; child = child->parent) {
        const bool had_none = steps->len == 0;
        if (!note_step(steps, child, draft))
            return false;
        if (had_none && steps->len > 0)
            covers = child;
    }
    Draft *test = draft_new(draft->context), *search = draft_new(draft->context);
    *guard = (Guard){.covers = covers, .is_stable = true};
    if (test_before(test, steps, loop, guard))
        return draft_include(draft, test);
    *guard = (Guard){.covers = covers};
    return draft_include(draft, search_before(search, steps, loop, guard) ? search : test);
}
