/* Unroll pragmas for the innermost loops. They are only tried on a loop that was rewritten. */
#include "hoist/rewrites/layout.h"
#include "hoist/rewrites/rewrites.h"

/* A GPU's compiler unrolls by about 4 itself, and gains by having many more loads under way. A long
 * body has them already, and its copies take long to compile. */
static const struct {
    int factor;
    unsigned most_cost;
} tries[] = {{16, 120}, {64, 60}};

void rewrite_unrolling(Context *context)
{

    for (guint id = 0; context->will_judge && id < context->function->nodes->len; id++) {
        const Node *loop = context_node(context, id);
        if (!node_is_loop(loop) ||
            loop->body->effects & (EFFECT_LOOPS | EFFECT_BARRIER | EFFECT_FENCE))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(tries) && loop->body->cost <= tries[i].most_cost; i++) {
            Draft *draft = draft_new(context);
            if (layout_check_loop(draft, loop) &&
                layout_pragma(draft, loop,
                              unit_printf(context->unit, "unroll %d", tries[i].factor)))
                draft_finish(draft, KIND_UNROLL, loop, 1,
                             unit_printf(context->unit, "unroll it %d times", tries[i].factor));
        }
    }
}
