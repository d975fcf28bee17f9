/* The typedefs and macros that types are written with. A new variable is declared with the same
 * word as its operands, so that it follows them into a build that defines the word otherwise. */
#pragma once

#include "hoist/analysis/unit.h"
#include "source/parse.h"

/* Notes what a macro or a typedef of the user's stands for; other cursors are ignored. */
void type_words_define(Unit *unit, const Syntax *syntax, CXCursor cursor, const char *name);

/* The word that gives the type in a declaration from token `first` to its `name`, or to the macro
 * that writes the name. NULL when it has none, as b in `T a, b`. */
const char *type_word_of(const Unit *unit, const File *file, int first, int name);

/* Whether the word alone declares a private number or vector, the same one all through the unit. */
bool type_word_is_whole(const Unit *unit, const char *word);

/* Whether it is a type or a conversion, as opposed to a value or a qualifier. */
bool type_word_gives_type(const Unit *unit, const char *word);
