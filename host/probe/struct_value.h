/* Reads an argument that is passed by value and is no scalar or vector. */
#pragma once

#include "launch/arg.h"

/* What follows "struct": its fields in braces, laid out as OpenCL C does. */
bool parse_struct(Arg *arg, const char *text, GError **error);

/* What follows "bytes": hexadecimal digits. */
bool parse_bytes(Arg *arg, const char *text, GError **error);

/* The words of a layout line after the name: SIZE, then TYPE@OFFSET or TYPE[COUNT]@OFFSET. */
bool parse_layout(Arg *arg, char *const *words, GError **error);
