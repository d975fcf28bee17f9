/* What the two halves of reading share: read.c has declarations, and read_body.c the nodes. */
#pragma once

#include "hoist/analysis/read.h"

typedef struct {
    Unit *unit;
    const Syntax *syntax;
    IsTrialBrace *is_trial_brace;
    void *data;
    GHashTable *functions; /* by name */

    Function *function;
    GHashTable *variables; /* by their declarations */
    GPtrArray *marks;
    guint next_mark;
} Reader;

const char *reader_name(Reader *reader, CXCursor cursor);
Layer reader_layer(Reader *reader, CXCursor cursor);
Variable *reader_variable(Reader *reader, CXCursor declaration);
/* Of the field or the helper that the cursor refers to. */
const char *reader_type_word(Reader *reader, CXCursor cursor);
/* Marks the function as unread; `why` follows its name. */
void reader_give_up(Reader *reader, const char *why);

Node *reader_node(Reader *reader, CXCursor cursor, Node *parent);
