/* Launches a kernel with its work-groups in other orders, all of which OpenCL allows. A result
 * that changes with the order is not the driver's fault: the kernel has atomics or a race. */
#pragma once

#include "measure/snapshot.h"

typedef struct {
    Build *build;
    Binding binding;  /* the original's memory, under the reordered kernel */
    GPtrArray *whole; /* Snapshot *, one for each order; the first two are of the same one */
    /* Snapshot * in threes: of one half of the groups, of the other, and of one after the other.
     * None where there are atomics, with which groups may rightly write the same value. */
    GPtrArray *halves;
    /* Without atomics that tell the order, a barrier that the driver has broken also makes results
     * vary with the order, since a group then reads the local memory that another has left. */
    bool may_vary;
} Reordering;

/* Whether the kernel may fill a list in any order, as far as its text tells. */
bool variant_tells_order(const Variant *variant);

/* NULL when the kernel cannot be launched in that way. It leaves the inputs as they were. */
Reordering *reordering_take(const Snapshot *original);
void reordering_free(Reordering *reordering);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reordering, reordering_free)
