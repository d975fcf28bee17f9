/* ROCm's program binary is the ELF file that runs. */
#pragma once

#include "code/compilers/comgr.h"

/* Its functions and its kernels' figures, spelt as the compiler's own assembly spells them. */
char *amd_binary_to_assembly(const Comgr *comgr, GBytes *binary, GError **error);
