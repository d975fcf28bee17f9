/* A place in memory that a loop keeps writing lives in a register while the loop runs. */
#include "hoist/analysis/effects.h"
#include "hoist/analysis/roots.h"
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/move.h"
#include "hoist/rewrites/naming.h"
#include "hoist/rewrites/rewrites.h"

typedef struct {
    Draft *draft;
    const Node *loop;
    const Access *store;
    GPtrArray *uses; /* Access *: all of this place in the loop, in the order of the text */
    bool is_read;
} Sum;

static const Node *use_node(const Sum *sum, guint index)
{
    return ((const Access *)sum->uses->pdata[index])->node;
}

static void gather_uses(Sum *sum)
{
    Draft *draft = sum->draft;
    Context *context = draft->context;
    Region *region = context_region(context, sum->loop);
    const Node *place = sum->store->node;
    guint count = 0;
    const Access *accesses = effects_accesses(context->function, sum->loop, &count);
    for (guint i = 0; i < count; i++) {
        const Node *other = accesses[i].node;
        const bool is_fixed = node_is_place(other) && !node_contains(sum->loop->init, other) &&
                              invariance_of_address(region, other).level == INVARIANT;
        if (is_fixed && node_equal(place, other)) {
            g_ptr_array_add(sum->uses, GSIZE_TO_POINTER(&accesses[i]));
            sum->is_read |= accesses[i].reads;
            if (g_hash_table_contains(context->copied, other))
                draft_refuse(draft, "the rewrite of another sum reads it from memory");
        } else if (!alias_are_neighbours(context->unit, sum->loop, place, other)) {
            const Alias alias = alias_between(context->aliasing, sum->store, &accesses[i]);
            draft->assumed |= alias.assumed;
            if (alias.reason)
                draft_refuse(draft, "the %s at line %u may touch the same place: %s",
                             other->kind == NODE_CALL ? other->op
                             : accesses[i].writes     ? "store"
                                                      : "load",
                             node_line(other), alias.reason);
        }
    }
}

/* Whether a statement just before the loop writes the place. Then it exists and is this
 * work-item's own, however few trips there are. */
static bool is_written_before(const Sum *sum)
{
    const Context *context = sum->draft->context;
    const Node *place = sum->store->node, *block = sum->loop->parent;
    if (block->kind != NODE_BLOCK || context->function->has_conditional ||
        (block->parent && block->parent->kind == NODE_SWITCH))
        return false;
    unsigned at = 0;
    while (block->children[at] != sum->loop)
        at++;
    while (at-- > 0) {
        const Node *statement = block->children[at];
        if (statement->effects & (EFFECT_BARRIER | EFFECT_FENCE))
            return false;
        for (unsigned id = place->id + 1; id <= place->last_id; id++) {
            const Node *part = context_node(context, id);
            if (part->effects & EFFECT_LOADS ||
                (part->variable && (effects_assigns(statement, part->variable) ||
                                    effects_assigns(sum->loop, part->variable))))
                return false;
        }
        if (statement->kind == NODE_ASSIGN && node_equal(statement->children[0], place))
            return true;
    }
    return false;
}

/* The value may be loaded and stored back only when the loop would have stored it. */
static void find_guard(const Sum *sum, Guard *guard)
{
    Draft *first = NULL;
    for (guint i = 0; i < sum->uses->len; i++) {
        if (!((const Access *)sum->uses->pdata[i])->writes)
            continue;
        Draft *trial = draft_new(sum->draft->context);
        if (guard_find(trial, use_node(sum, i), sum->loop, guard) &&
            (guard->search || !node_contains(guard->covers, use_node(sum, 0)) ||
             !node_contains(guard->covers, use_node(sum, sum->uses->len - 1))))
            draft_refuse(trial, "the loop stores it only on some trips");
        first = first && trial->refusal ? first : trial;
        if (!trial->refusal)
            break;
    }
    draft_include(sum->draft, first);
}

static const char *register_name(Context *context, const Sum *sum)
{
    const Node *base = sum->store->node;
    while (base->count > 0 && base->kind != NODE_MEMBER)
        base = base->children[0];
    const char *stem = base->variable              ? base->variable->name
                       : base->kind == NODE_MEMBER ? base->op + 1
                                                   : "running";
    const Node *update = sum->store->node->parent;
    const bool adds =
        is_one_of(update->op, "+= -= ++") ||
        (sum->is_read && node_is(update->children[update->count - 1], NODE_BINARY, "+ -"));
    return name_fresh(context, context->function,
                      unit_printf(context->unit, "%s_%s", stem,
                                  adds           ? "sum"
                                  : sum->is_read ? "now"
                                                 : "last"));
}

static void write_edits(const Sum *sum, const Guard *guard, const char *type, const char *text)
{
    Draft *draft = sum->draft;
    Context *context = draft->context;
    Unit *unit = context->unit;
    /* After all that the text and the guard depend on. */
    const Node *origin = use_node(sum, sum->uses->len - 1);
    const char *name = register_name(context, sum), *condition = guard->condition;
    const char *zero = zero_of(unit, &origin->type, type), *head = "";
    if (condition && !guard->is_stable) {
        const char *flag =
            name_fresh(context, context->function, unit_printf(unit, "has_%s", name));
        head = unit_printf(unit, "const bool %s = %s;\n", flag, condition);
        condition = flag;
    }
    /* A buffer that the kernel only writes may be write-only. */
    const char *start = !sum->is_read ? zero
                        : condition   ? unit_printf(unit, "%s ? %s : %s", condition, text, zero)
                                      : text;
    layout_before_loop(draft, sum->loop, origin, KIND_SUM,
                       unit_printf(unit, "%s%s %s = %s;", head, type, name, start));
    layout_after_loop(draft, sum->loop, origin,
                      condition ? unit_printf(unit, "if (%s) %s = %s;", condition, text, name)
                                : unit_printf(unit, "%s = %s;", text, name));
    for (guint i = 0; i < sum->uses->len; i++)
        draft_replace(draft, use_node(sum, i)->span, name);
}

static bool is_use(const Sum *sum, const Node *node)
{
    for (guint i = 0; i < sum->uses->len; i++)
        if (use_node(sum, i) == node)
            return true;
    return false;
}

static Sum promote(Context *context, const Node *loop, const Access *store)
{
    Draft *draft = draft_new(context);
    Sum sum = {draft, loop, store, unit_list(context->unit), false};
    const Node *place = store->node;
    draft->assumed = invariance_of_address(context_region(context, loop), place).assumed;
    if (place->effects & EFFECT_WRITES)
        draft_refuse(draft, "it is volatile, so each access must stay");
    if (loop->effects & EFFECT_BARRIER)
        draft_refuse(draft, "the loop synchronises with work-items that may use it");
    gather_uses(&sum);
    if (loop->effects & EFFECT_FENCE)
        draft_refuse(draft, "the loop synchronises with work-items that may use it");
    if (loop->effects & EFFECT_RETURNS)
        draft_refuse(draft, "a return or a goto in the loop would skip the final store");
    for (guint i = 0; i < sum.uses->len && draft_needs_span(draft, use_node(&sum, i)); i++)
        if (!is_use(&sum, use_node(&sum, i)->twin))
            draft_refuse(draft, "a macro uses it in more ways than one");
    Guard guard = {};
    if (layout_check_loop(draft, loop) && !(sum.is_read && is_written_before(&sum)))
        find_guard(&sum, &guard);
    const char *type = draft->refusal ? NULL : type_for(draft, place);
    /* The text stands for every use, so no part of it may move out under the guard of this one. */
    const GArray *verbatim = unit_array(context->unit, sizeof(Substitution));
    const char *text = type ? move_text(draft, place, loop, verbatim) : NULL;
    if (type) /* its own copy is the load and the store */
        g_hash_table_remove(context->copied, place);
    if (text)
        write_edits(&sum, &guard, type, move_bare(context->unit, place, text));
    return sum;
}

static bool is_fixed_in(Context *context, const Node *loop, const Node *place)
{
    return loop && invariance_of_address(context_region(context, loop), place).level == INVARIANT;
}

/* In the outermost loop that allows it. */
static Sum promote_from(Context *context, const Node *loop, const Access *store)
{
    if (is_fixed_in(context, node_loop(loop), store->node)) {
        const Sum outer = promote_from(context, node_loop(loop), store);
        if (!outer.draft->refusal)
            return outer;
    }
    return promote(context, loop, store);
}

void rewrite_sums(Context *context)
{
    const GArray *accesses = context->function->accesses;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < accesses->len; i++) {
        const Access *store = &g_array_index(accesses, Access, i);
        const Node *place = store->node;
        const Variable *variable = node_is_place(place) ? place_variable(place) : NULL;
        if (!store->writes || !node_is_place(place) || !type_is_arithmetic(&place->type) ||
            (variable && store->space == SPACE_PRIVATE) || g_hash_table_contains(done, place) ||
            !is_fixed_in(context, node_loop(place), place))
            continue;
        const Sum sum = promote_from(context, node_loop(place), store);
        for (guint use = 0; use < sum.uses->len; use++) {
            g_hash_table_add(done, GSIZE_TO_POINTER(use_node(&sum, use)));
            g_hash_table_add(sum.draft->refusal ? context->explained : context->claimed,
                             GSIZE_TO_POINTER(use_node(&sum, use)));
        }
        g_ptr_array_add(sum.draft->sites, GSIZE_TO_POINTER(place));
        /* A store that nothing reads is no sum, and seldom worth a word. */
        if (sum.is_read || !sum.draft->refusal)
            draft_finish(sum.draft, KIND_SUM, place, 4 * place->cost,
                         unit_printf(context->unit,
                                     "keep it in a register during the loop at line %u",
                                     node_line(sum.loop)));
    }
}
