/* Whether an expression has the same value each time that a stretch of code evaluates it. */
#pragma once

#include "hoist/analysis/alias.h"

/* Below this cost an expression is not worth a name: a load, or two operations on floats. */
enum { WORTHWHILE_COST = 6 };

typedef enum {
    VARIES,
    BLOCKED, /* it looks invariant, but may not be */
    INVARIANT,
} Level;

typedef struct {
    Level level;
    const char *reason; /* why it is BLOCKED */
    Roots assumed;      /* it is INVARIANT once these parameters are restrict */
    unsigned chain;     /* the cost of the cheap definitions in the region that it needs */
} Invariance;

/* A loop, or a helper's body. */
typedef struct Region {
    const Aliasing *aliasing;
    const Node *scope;
    GPtrArray *given;       /* Variable *: to be taken as invariant */
    GPtrArray *varying;     /* Variable *: to be taken as changing */
    struct Region *defines; /* judges the definitions of variables; itself at first */
    GHashTable *known;
    GPtrArray *writes; /* Access *: its own, or with a barrier in it all of the function's */
} Region;

Region *region_new(const Aliasing *aliasing, const Node *scope);

Invariance invariance_of(Region *region, const Node *node);
/* Of where a place lies, whatever it holds. */
Invariance invariance_of_address(Region *region, const Node *place);

/* The value that a variable was given within `scope` and must still hold where `use` names it: the
 * scope writes it just once, and always before that use. Otherwise NULL. */
const Node *invariance_definition(const Node *scope, const Node *use);

/* Whether it can be evaluated before the loop even if the loop would never have got to it. */
bool invariance_is_harmless(const Function *function, const Node *node, const Node *loop);
