/* The tokens of the user's files, as they are written. */
#pragma once

#include "hoist/analysis/unit.h"
#include "source/parse.h"

/* The unit's File for libclang's, read at first use. NULL for a header of the compiler. */
File *tokens_file(Unit *unit, const Syntax *syntax, CXFile handle);

/* Reads the files that only hold directives too, and then finds the macro invocations in all. */
void tokens_finish(Unit *unit, const Syntax *syntax);

/* The first token that ends after `offset`, or the count of tokens. */
int token_at(const File *file, unsigned offset);
/* Whether there is such a token, and it is one of the space-separated `texts`. */
bool token_is(const File *file, int at, const char *texts);
/* Whether any token from `from` up to, but without, `to` is the word. */
bool tokens_have(const File *file, int from, int to, const char *word);
/* The neighbour that is no comment, in `direction` 1 or -1; it may lie outside the file. */
int token_beside(const File *file, int at, int direction);
/* Whether the preprocessor comes to the first token before it comes to the other. */
bool token_precedes(const File *file, int at, const File *other, int other_at);
/* The word after the # of the directive that holds the token, or "". */
const char *token_directive(const File *file, int at);
/* The token after the directive that holds `at`. */
int directive_end(const File *file, int at);
/* The token after the directive's own word. */
int directive_operand(const File *file, int hash);
/* Skipped here, but not in every build. */
bool token_is_hidden(const Token *token);

Span tokens_between(const File *file, unsigned start, unsigned end);
bool span_equal(Span a, Span b);
unsigned span_start(Span span);
unsigned span_end(Span span);

bool word_is_qualifier(const char *word);
bool word_is_builtin_type(const char *word);
bool word_is_type_or_conversion(const char *word); /* built-in ones */
bool word_is_floating_type(const char *word);
