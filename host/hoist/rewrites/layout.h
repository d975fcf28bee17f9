/* Puts new statements and functions into a file, in its own indentation and line ends. */
#pragma once

#include "hoist/rewrites/draft.h"

/* Whether statements can be put around the loop; refuses otherwise. */
bool layout_check_loop(Draft *draft, const Node *loop);

/* In `text`, each "\n" starts a line at the statement's depth and each "\t" after it adds a level.
 * Statements around one loop stand in the order in which their `origin` nodes end, so each comes
 * after the declarations that it needs; `kind` tells apart those of one node. */
void layout_before_loop(Draft *draft, const Node *loop, const Node *origin, FindingKind kind,
                        const char *text);
void layout_after_loop(Draft *draft, const Node *loop, const Node *origin, const char *text);
/* The statement that a declaration before the loop is visible in. */
const Node *layout_scope(const Node *loop);
/* On the line above its head. False when the loop shares a line or has a pragma already. */
bool layout_pragma(Draft *draft, const Node *loop, const char *text);

void layout_before_function(Draft *draft, const Function *function, int order, const char *text);
void layout_after_function(Draft *draft, const Function *function, const char *text);

/* A declaration of one variable that can be moved as text, with the comment on its line; or an
 * empty span. */
Span layout_declaration(const Node *declarator);
/* Deletes it, with its line when nothing else is there. */
void layout_remove(Draft *draft, Span statement);

/* The file's text between two offsets, in the form that the functions above take. */
const char *layout_copy(Unit *unit, const File *file, unsigned start, unsigned end);
