/* What the name of a probe's file says of it. */
#pragma once

#include "run/record.h"

bool probe_is_in_catalogue(const ProbeInfo *probe);
bool probe_is_of_a_builtin(const ProbeInfo *probe);

/* Whether loop-invariant code is its subject. */
bool probe_asks_about_hoisting(const ProbeInfo *probe);
