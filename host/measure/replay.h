/* Holds a captured launch to what the application got. Unlike a result that someone wrote down,
 * that one is only one of those which the kernel may rightly give. */
#pragma once

#include "measure/snapshot.h"

/* An application builds for the device that it finds. So where its source fails here over an option
 * or an extension that this device lacks, this makes that error ERROR_UNSUPPORTED. */
void replay_explain_build(const Runtime *runtime, const Launch *launch, GError *error);

/* Fails with ERROR_MISMATCH. A difference that it allows goes into the behaviour's remark. */
bool replay_check(Snapshot *snapshot, GError **error);
