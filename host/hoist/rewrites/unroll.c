/* Unroll pragmas for the innermost loops. They are only tried on a loop that was rewritten. */
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/rewrites.h"

/* A long body gains nothing, and its copies take long to compile. */
enum { BODY_COST_LIMIT = 100 };

void rewrite_unrolling(Context *context)
{
    static const int factors[] = {8, 32};
    for (guint id = 0; context->will_judge && id < context->function->nodes->len; id++) {
        const Node *loop = context_node(context, id);
        if (!node_is_loop(loop) || loop->body->cost > BODY_COST_LIMIT ||
            loop->body->effects & (EFFECT_LOOPS | EFFECT_BARRIER | EFFECT_FENCE))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
            Draft *draft = draft_new(context);
            if (layout_check_loop(draft, loop) &&
                layout_pragma(draft, loop, unit_printf(context->unit, "unroll %d", factors[i])))
                draft_finish(draft, KIND_UNROLL, loop, 1,
                             unit_printf(context->unit, "unroll it %d times", factors[i]));
        }
    }
}
