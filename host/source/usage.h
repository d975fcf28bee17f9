/* What a kernel, and the functions that it calls, do with its range and its parameters. These are
 * hints for a first draft of a probe: nothing is judged by them. Only for handlers. */
#pragma once

#include "source/libclang.h"

typedef struct Usage Usage;

Usage *usage_of(CXCursor kernel);
void usage_free(Usage *usage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Usage, usage_free)

/* 2 after get_global_id(1), and so on. */
int usage_dimensions(const Usage *usage);

/* Whether it asks about its work-group, or waits for it. */
bool usage_uses_groups(const Usage *usage);

/* Whether the pointer is used, and only ever to store through. */
bool usage_only_writes(const Usage *usage, CXCursor parameter);

/* "float", "int", "uint" or "half", by the built-in that reads or writes the image; "" for none. */
const char *usage_channel(const Usage *usage, CXCursor parameter);
