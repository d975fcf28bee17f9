/* What the process that holds libclang can be asked. */
#pragma once

#include "source/service.h"

extern const SourceRequest source_requests[];
