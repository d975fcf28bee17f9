/* Whether two accesses of one function can touch the same memory. */
#pragma once

#include "hoist/analysis/unit.h"

/* In an overlap: the launch does not tell which parameters, if any. */
enum { UNKNOWN_POSITION = G_MAXINT };

enum { ROOT_COUNT = 63 };

typedef struct {
    Unit *unit;
    const Function *function;
    bool may_assume;                     /* that two of a kernel's pointers do not overlap */
    const Variable *owners[ROOT_COUNT];  /* by bit */
    Roots overlapping[ROOT_COUNT];       /* what some launch passed overlapping each */
    const char *no_restrict[ROOT_COUNT]; /* why a parameter cannot be made restrict, or NULL */
    bool has_unknown_launch;             /* whose arguments may overlap in any way */
} Aliasing;

typedef struct {
    const char *reason; /* why they may meet, or NULL when they cannot */
    Roots assumed;      /* but only once these parameters are restrict */
} Alias;

/* `overlaps` holds pairs of positions of parameters, as guint. */
Aliasing *aliasing_new(Unit *unit, const Function *function, const GArray *overlaps,
                       bool may_assume);

Alias alias_between(const Aliasing *aliasing, const Access *access, const Access *other);

/* Whether two places lie in different parts of one array or struct: p[i] and p[i + 1], or p->x and
 * p->data[j]. The first one's address must be invariant in `scope`. */
bool alias_are_neighbours(const Unit *unit, const Node *scope, const Node *fixed,
                          const Node *other);

/* The names of these objects, as in "a, b and c". */
const char *alias_names(const Aliasing *aliasing, Roots roots);
