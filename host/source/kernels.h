/* The kernels of a source file. */
#pragma once

#include "source/parse.h"

/* The handler of "kernels". */
json_t *kernels_handle(const json_t *request, GError **error);
