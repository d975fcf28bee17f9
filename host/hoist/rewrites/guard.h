/* A load, a division or a helper's loop may only be run early if the original would have run it.
 * A guard is the exact condition for that, written so that it can stand before the loop. */
#pragma once

#include "hoist/rewrites/draft.h"

typedef struct {
    const char *condition; /* NULL when it always runs */
    const char *search;    /* or else a copy of the loop's head: `condition` holds on some trip */
    const Node *covers;    /* nothing in this node runs unless the guard holds */
    bool is_stable;        /* the condition has the same value after the loop */
} Guard;

/* Refuses the draft when no such condition can be written. */
bool guard_find(Draft *draft, const Node *node, const Node *loop, Guard *guard);
