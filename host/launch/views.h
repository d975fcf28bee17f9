/* Other ways to read a buffer's bytes than as its own type. Pure functions of the bytes. */
#pragma once

#include "launch/compare.h"

/* The values alone, in a block of their own. */
Block *view_copy(Values values);

/* One field of every struct in a buffer that has a layout, side by side. */
Block *view_field(Values values, const StructField *field);

/* The buffer with 0 in every field of its whole structs. */
Block *view_without_fields(Values values);

/* The values in rising order. */
Block *view_sorted(Values values);

/* Of two sorted buffers of one size, words on the values that only one of them has. */
char *view_unmatched(Values own, Values expected);

/* Equal for buffers that hold the same elements, of this many bytes, in any order. */
guint64 view_unordered_hash(Values values, size_t element);

/* Whether reals differ that may be integers, as as_float() stores them. Those pass any tolerance.
 */
bool view_may_be_integers(Values a, Values b);

/* "float" or "double" when a buffer of single bytes plainly holds those wherever `a` and `b`
 * differ, as when a kernel casts its pointer; otherwise NULL. */
const char *view_hidden_reals(Values a, Values b);

/* Whether all words of `size` bytes that differ end in the same byte in `b`, as pixels of one
 * opacity do. */
bool view_may_be_pixels(Values a, Values b, size_t size);
