/* The names and the types that new variables are declared with. */
#pragma once

#include "hoist/rewrites/draft.h"

/* A name for the node's value from the words that it is written with, such as sin_x or mean_j. */
const char *name_for(Unit *unit, const Node *node);

/* `wish`, or the nearest name that means nothing yet in `function`; with NULL, in the unit. */
const char *name_fresh(Context *context, const Function *function, const char *wish);

/* Whether the variable's name means nothing else anywhere in `scope`, a statement of `function`. */
bool name_is_unique(const Context *context, const Function *function, const Node *scope,
                    const Variable *variable);

/* An arithmetic type as the author would write it: by the typedef or the macro that its operands
 * are declared with. Refuses, with NULL, where another build would need another type. */
const char *type_for(Draft *draft, const Node *node);
const char *type_for_variable(Draft *draft, const Variable *variable);
/* Whether another build may give the variable another type. */
bool type_is_open(const Unit *unit, const Variable *variable);
/* As type_for(), but it also refuses a word that another build may define otherwise. */
const char *type_fixed_for(Draft *draft, const Node *node);

/* The zero of such a type. */
const char *zero_of(Unit *unit, const Type *type, const char *name);
