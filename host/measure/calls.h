/* What a kernel's own code may call, as far as the text of its source tells. */
#pragma once

#include "launch/launch.h"

/* Begins a pattern that is to match only where the call may give a value that is used. */
#define CALL_FOR_VALUE "="

/* Whether a name that matches `pattern` occurs in the kernel, or in a function or a macro that it
 * reaches. Where the kernel cannot be found, as when a macro makes it, the whole source counts. */
bool variant_calls(const Variant *variant, const char *pattern);
