#include "cli/source_requests.h"

#include "hoist/find.h"
#include "source/kernels.h"

const SourceRequest source_requests[] = {
    {"kernels", kernels_handle},
    {"hoist", hoist_handle},
    {NULL, NULL},
};
