/* Follows each program from its source through compiling, linking and binaries. */
#pragma once

#include "layer/layer.h"
#include "layer/ledger.h"

ProgramRecord program_record(cl_program handle);
