/*!
about:  Is an invariant polynomial hoisted from a loop of this form: $FORM?
advice: Compute the expression above the loop and keep it in a variable.
kind:   float arithmetic
sweep:  FORM while do break return varying_if barrier
!*/
#include "../common.h"
#include "../polynomial.h"

/* The sum never falls below 0, but the compiler cannot know that. */
#define LOOP_while(body)                                                                           \
    uint i = 0;                                                                                    \
    while (i < trips && acc >= 0) {                                                                \
        body;                                                                                      \
        i++;                                                                                       \
    }
#define LOOP_do(body)                                                                              \
    uint i = 0;                                                                                    \
    do {                                                                                           \
        body;                                                                                      \
    } while (++i < trips)
#define LEAVING(leave, body)                                                                       \
    for (uint i = 0; i < trips; i++) {                                                             \
        if (acc < y - 2)                                                                           \
            leave;                                                                                 \
        body;                                                                                      \
    }
#define LOOP_break(body) LEAVING(break, body)
#define LOOP_return(body) LEAVING(return, body)
#define LOOP_varying_if(body)                                                                      \
    for (uint i = 0; i < trips; i++)                                                               \
        if ((i & 63) != zero)                                                                      \
    body
#define LOOP_barrier(body)                                                                         \
    for (uint i = 0; i < trips; i++) {                                                             \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        body;                                                                                      \
    }
#define LOOP JOIN(LOOP_, FORM)
/* Twice the usual work, since a test or a barrier makes the bare loop dearer. */
#define TERM(x, y) (POLYNOMIAL(x) * POLYNOMIAL(y))

kernel void plain(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    LOOP(acc = STEP(acc, TERM(x, y)));
    out[get_global_id(0)] = acc;
}

kernel void hand(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    const float term = TERM(x, y);
    float acc = 0;
    LOOP(acc = STEP(acc, term));
    out[get_global_id(0)] = acc;
}

kernel void control(DEFAULT_ARGS)
{
    const float x = INPUT(0), y = INPUT(1);
    float acc = 0;
    LOOP(acc = STEP(acc, TERM(VARYING(x), VARYING(y))));
    out[get_global_id(0)] = acc;
}
