/* What each header key means. */
#pragma once

#include "probe/probe.h"

bool key_is_known(const char *key);
bool key_may_repeat(const char *key);

/* Applies one entry, whose swept names have been replaced. */
bool key_apply(Probe *probe, const char *key, const char *value, int line, GError **error);

/* Fills in the defaults and checks the keys against each other. On failure *key is at fault. */
bool keys_finish(Probe *probe, const char **key, GError **error);
