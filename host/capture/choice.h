/* Which launches to keep, from the words of the command line. */
#pragma once

#include <glib.h>

#include "layer/ledger.h"

/* Each may be NULL, for its default. */
bool choice_read(char *const *kernels, char *const *launches, const char *max_size,
                 LedgerSettings *settings, GError **error);
