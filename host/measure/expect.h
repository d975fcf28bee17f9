/* Holds a launch's outputs to the files that its `expect` lines name. */
#pragma once

#include "measure/snapshot.h"

bool launch_has_expectations(const Launch *launch);

/* Fails with ERROR_MISMATCH. */
bool expect_check(Snapshot *snapshot, GError **error);
