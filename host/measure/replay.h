/* Holds a captured launch to what the application got. Unlike a result that someone wrote down,
 * that one is only one of those which the kernel may rightly give. */
#pragma once

#include "measure/snapshot.h"

/* Fails with ERROR_MISMATCH. A difference that it allows goes into the behaviour's remark. */
bool replay_check(Snapshot *snapshot, GError **error);
