/* Other ways to read a buffer's bytes than as its own type. Pure functions of the bytes. */
#pragma once

#include "launch/compare.h"

/* One field of every struct in a buffer that has a layout, side by side. */
Block *view_field(Values values, const StructField *field);

/* The values in rising order. */
Block *view_sorted(Values values);

/* Equal for buffers that hold the same values in any order. */
guint64 view_unordered_hash(Values values);

/* "float" or "double" when a buffer of bytes plainly holds those wherever `a` and `b` differ, as
 * when a kernel casts its pointer; otherwise NULL. */
const char *view_hidden_reals(Values a, Values b);
