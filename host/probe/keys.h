/* What each header key means. */
#pragma once

#include "probe/probe.h"

bool key_is_known(const char *key);
bool key_may_repeat(const char *key);

/* Applies a header's lines (HeaderLine *), whose swept names have been replaced; then fills in the
 * defaults and checks the keys against each other. On failure *line is at fault, or is 0. */
bool keys_apply(Probe *probe, const GPtrArray *lines, int *line, GError **error);
