/* restrict on a kernel's pointers: as the contract of another rewrite, and alone, since that may be
 * all that the compiler lacks. */
#include "hoist/analysis/effects.h"
#include "hoist/analysis/tokens.h"
#include "hoist/rewrites/rewrites.h"

void restrict_declare(Draft *draft)
{
    for (int bit = 0; bit < ROOT_COUNT; bit++) {
        if (!(draft->assumed >> bit & 1))
            continue;
        const Span name = draft->context->aliasing->owners[bit]->name_span;
        draft_insert(draft, name.file, span_start(name), 0, "restrict ");
    }
}

/* What would let the loop's loads pass its stores. */
static Roots needed_in(Context *context, const Node *loop, const Node **first)
{
    const GPtrArray *writes = context_region(context, loop)->writes;
    guint count = 0;
    const Access *accesses = effects_accesses(context->function, loop, &count);
    Roots needed = 0;
    for (guint i = 0; i < count && !(loop->effects & (EFFECT_BARRIER | EFFECT_FENCE)); i++) {
        for (guint w = 0; w < writes->len && accesses[i].reads; w++) {
            const Access *write = writes->pdata[w];
            const Roots assumed = alias_between(context->aliasing, &accesses[i], write).assumed;
            *first = assumed && !*first ? write->node : *first;
            needed |= assumed;
        }
    }
    return needed;
}

void rewrite_restrict(Context *context)
{
    /* Without a launch it would only repeat the findings that assume it. */
    if (!context->will_judge)
        return;
    Draft *draft = draft_new(context);
    const Node *first = NULL;
    for (guint id = 0; id < context->function->nodes->len; id++)
        if (node_is_loop(context_node(context, id)) && !node_loop(context_node(context, id)))
            draft->assumed |= needed_in(context, context_node(context, id), &first);
    if (first && !draft->refusal)
        draft_finish(draft, KIND_RESTRICT, first, 1,
                     "tell the compiler that this store changes no other buffer");
}
