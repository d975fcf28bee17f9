/* The lines of a probe's header that say what a kept launch was given, and what it left. */
#pragma once

#include "capture/contents.h"
#include "capture/program.h"

/* Appends them, and stores the data that they name. Fails for an argument that has no form. */
bool arguments_write(GString *header, const Ledger *ledger, const LaunchRecord *launch,
                     const KernelRecord *kernel, CapturedProgram *program, Contents *contents,
                     GError **error);
