/* A control is the original with noise in the operands of a finding. The noise is always 0, but
 * the compiler must take it to change on each trip, so it cannot hoist the work. If the original is
 * clearly faster than its control, the compiler had hoisted it. */
#include <string.h>

#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/rewrites.h"

static const char DECLARATIONS[] = " volatile uint clprobe_unknown = 0;"
                                   " const uint clprobe_zero = clprobe_unknown;"
                                   " uint clprobe_noise = 0;";
static const char NEXT_NOISE[] = "(clprobe_noise += clprobe_zero, ";

static bool add_noise(Draft *control, const Node *leaf)
{
    Unit *unit = control->context->unit;
    const Type *type = &leaf->type;
    if (type_is_pointer(type) && (node_is_value(leaf) || type->kind == TYPE_ARRAY)) {
        draft_wrap(control, leaf, "(", " + clprobe_noise)");
        return true;
    }
    if (!type_is_arithmetic(type) || is_one_of(type->element, "bool half") ||
        node_is(leaf->parent, NODE_UNARY, "&"))
        return false;
    const char *bits = is_one_of(type->element, "float")    ? "uint"
                       : is_one_of(type->element, "double") ? "ulong"
                                                            : type->element;
    const char *lanes = type->name + strlen(type->element);
    draft_wrap(control, leaf,
               unit_printf(unit, "as_%s((%s%s)(as_%s%s(", type->name, bits, lanes, bits, lanes),
               unit_printf(unit, ") ^ (%s)clprobe_noise))", bits));
    return true;
}

static bool disturb(Draft *control, const Node *site)
{
    Context *context = control->context;
    const bool is_stored = !node_is_value(site);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (unsigned id = site->id; id <= site->last_id; id++) {
        const Node *leaf = context_node(context, id);
        if (leaf->kind == NODE_CONSTANT)
            id = leaf->last_id;
        if (leaf->kind != NODE_VARIABLE || !leaf->span.file)
            continue;
        if (is_stored && type_is_pointer(&leaf->type)) {
            draft_wrap(control, leaf, "(", " + (clprobe_noise += clprobe_zero))");
            return true;
        }
        if (!is_stored && !g_hash_table_contains(done, GINT_TO_POINTER(leaf->span.first)) &&
            add_noise(control, leaf))
            g_hash_table_add(done, GINT_TO_POINTER(leaf->span.first));
    }
    if (g_hash_table_size(done) == 0 || !site->span.file)
        return g_hash_table_size(done) > 0;
    const double depth = site->depth - 0.5;
    draft_insert(control, site->span.file, span_start(site->span), depth, NEXT_NOISE);
    draft_insert(control, site->span.file, span_end(site->span), -4 * depth, ")");
    return true;
}

const Draft *control_for(const Draft *draft)
{
    Draft *control = draft_new(draft->context);
    const Span body = draft->context->function->body->extent;
    bool is_disturbed = false;
    for (guint i = 0; i < draft->sites->len && token_is(body.file, body.first, "{"); i++) {
        const Node *site = draft->sites->pdata[i];
        bool is_within = false;
        for (guint other = 0; other < draft->sites->len; other++)
            is_within |= other != i && node_contains(draft->sites->pdata[other], site);
        is_disturbed |= !is_within && disturb(control, site);
    }
    if (is_disturbed)
        draft_insert(control, body.file, body.file->tokens[body.first].end, 0, DECLARATIONS);
    return control;
}
