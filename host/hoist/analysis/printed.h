/* What libclang's C API does not tell of a function before version 17, or at all: the kinds of its
 * binary operators, the lanes of its swizzles, and which clauses its for loops have. The function
 * as clang prints it, with macros expanded, has them all, in the order of a walk of the tree. */
#pragma once

#include <glib.h>

/* In their order in the body of `printed`:
 *   "+", "<<=", "," and so on   a binary operator, or the "=" of an initialiser
 *   ".name"                     a field or lanes, after a dot or an arrow
 *   "for101"                    a for loop, with a 1 for each clause that it has */
GPtrArray *printed_marks(const char *printed);
