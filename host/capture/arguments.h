/* The lines of a probe's header that say what a kept launch was given, and what it left. */
#pragma once

#include "capture/contents.h"
#include "capture/program.h"

/* Appends them, and stores the data that they name. Fails for an argument that has no form. */
bool arguments_write(GString *header, const Ledger *ledger, const LaunchRecord *launch,
                     CapturedProgram *program, Contents *contents, GError **error);

/* What libclang says of the kernel; NULL where it cannot say, or the driver has said enough. */
const SourceKernel *arguments_declaration(const Ledger *ledger, const LaunchRecord *launch,
                                          CapturedProgram *program);
