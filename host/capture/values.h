/* An argument's value and type, in the words of an arg line. */
#pragma once

#include "source/types.h"

/* Such as "float 0.1" or "struct {n int 3}". What those forms cannot give exactly, such as a NaN's
 * payload or a union, is given as "bytes ...". Either type may be NULL; `number` is like "int4". */
char *value_words_of(const guint8 *bytes, size_t size, const char *number, const SourceType *type);

/* What follows the name in the layout line for an array of these structs. */
char *layout_words_of(const SourceType *type);
