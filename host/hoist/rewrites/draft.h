/* What the rewrites share: the function at hand, and a draft of one finding with its edits. */
#pragma once

#include "hoist/analysis/invariance.h"
#include "hoist/finding.h"

/* One pass of all rewrites over a unit. */
typedef struct {
    Unit *unit;
    const Function *function;
    const Aliasing *aliasing;
    const char *relaxed; /* the build option that allows inexact maths, or NULL */
    bool will_judge;     /* so controls and guesses are of use */
    GPtrArray *findings;
    GHashTable *spans;     /* the nodes whose spans the edits rely on */
    GHashTable *claimed;   /* places that may be kept in a register, so their text must not move */
    GHashTable *copied;    /* the other way round: places whose text has moved */
    GHashTable *explained; /* places whose sum was refused */
    GHashTable *regions, *moves, *parts, *names;
} Context;

typedef struct {
    const File *file;
    unsigned start, end;
    double order;
    const char *text;
} Change;

typedef struct {
    Context *context;
    GArray *changes;  /* Change */
    GPtrArray *sites; /* the nodes that a control must keep in the loop */
    Roots assumed;
    const char *option;  /* what it needs of a build or a device, or NULL */
    const char *refusal; /* the first reason why it cannot be done, or NULL */
} Draft;

Region *context_region(Context *context, const Node *loop);
/* The function's node with this id. */
const Node *context_node(const Context *context, unsigned id);

Draft *draft_new(Context *context);
/* Notes the reason, and returns false. */
bool draft_refuse(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes over all that another draft holds, its refusal too; true when neither is refused. */
bool draft_include(Draft *draft, const Draft *part);

/* Whether the node is invariant in the loop. Notes what that assumes, or refuses. */
bool draft_needs_invariant(Draft *draft, const Node *node, const Node *loop);
/* Whether the node has a span. Has that tested, or refuses. */
bool draft_needs_span(Draft *draft, const Node *node);
/* The same for both operands, which must be written once, with just the operator between. */
bool draft_needs_operator(Draft *draft, const Node *node);

/* Insertions at one place stand by rising `order`. */
void draft_insert(Draft *draft, const File *file, unsigned offset, double order, const char *text);
void draft_delete(Draft *draft, const File *file, unsigned start, unsigned end);
void draft_replace(Draft *draft, Span span, const char *text);
/* Puts text on either side of a node, which leaves room for other edits within. */
void draft_wrap(Draft *draft, const Node *node, const char *before, const char *after);

/* Adds the draft to the findings, as one about `node`. `action` is ignored when it is refused. */
Finding *draft_finish(Draft *draft, FindingKind kind, const Node *node, unsigned cost,
                      const char *action);
