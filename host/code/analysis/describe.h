/* A kernel's loops and listing, in the form that a run keeps. */
#pragma once

#include "code/analysis/compiled.h"
#include "code/analysis/cost.h"
#include "run/detail.h"

/* Without `function`, when the kernel could not be followed, there is a listing and no loop. */
Detail *describe_kernel(const Compiled *compiled, const ListedKernel *kernel,
                        const Function *function);
