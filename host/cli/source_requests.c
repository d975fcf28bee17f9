#include "cli/source_requests.h"

#include "source/kernels.h"

const SourceRequest source_requests[] = {
    {"kernels", kernels_handle},
    {NULL, NULL},
};
