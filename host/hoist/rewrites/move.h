/* Takes an expression out of a loop: its text as it must read there, and the variable that holds
 * it. The declarations that it depends on move with it. */
#pragma once

#include "hoist/rewrites/guard.h"

/* Stands for a variable in a text. */
typedef struct {
    const Variable *variable;
    const char *text; /* NULL leaves its name */
} Substitution;

/* The node's text, to be evaluated just before the loop; or NULL, and the draft is refused.
 * Without `substitutions`, which may be NULL, a dear part may move before a loop further out. */
const char *move_text(Draft *draft, const Node *node, const Node *loop,
                      const GArray *substitutions);
/* Such a text without the parentheses around it. */
const char *move_bare(Unit *unit, const Node *node, const char *text);

/* Before which loop, and under which condition, some values can be computed. */
typedef struct {
    Draft *draft; /* with what the texts need; refused when there is no such loop */
    const Node *loop;
    Guard guard;
    GPtrArray *texts; /* of each value, with its parentheses */
} Placement;

/* The outermost loop around `anchor` that all the values are invariant in, or NULL. */
const Node *move_outermost(Context *context, const Node *anchor, const Node *const *values,
                           guint count);

/* Finds the outermost loop for values that `anchor` always evaluates, or for `anchor` itself. */
Placement move_place(Context *context, const Node *anchor, const Node *const *values, guint count);

/* Declares `name` there, as `value` of an arithmetic type. */
void move_declare(const Placement *placement, const Node *origin, FindingKind kind,
                  const Type *type, const char *type_name, const char *name, const char *value);

typedef struct {
    Placement placement; /* its draft has all edits, the replacement of the value too */
    Draft *declaration;  /* the same but for that replacement */
    const char *name;
    bool is_definition; /* then `name` has the defined variable's type, and not the value's */
} Move;

/* Moves an invariant value, or the whole declaration that it initialises. Asking again gives the
 * same answer, so findings that share a declaration share its edits. */
const Move *move_value(Context *context, const Node *value);

/* Whether the variable of a placement can stand for this node and its twins too. */
bool move_covers(Draft *draft, const Placement *placement, const Node *node);

/* The variable that this whole value initialises or is assigned to, or NULL. */
Variable *move_defined_variable(const Node *value);

/* A compiler may fuse a product into the sum around it, which rounds once and costs no more. The
 * factors move in its place, so that the result keeps its last bits. */
bool move_is_fused(const Node *node);
