/* A worker's `read` step: cells from generated code. */
#pragma once

#include "base/schema.h"
#include "code/code.h"
#include "measure/build.h"

/* NULL unless the device's program binaries are the code that runs, and can be read here. */
CodeCompiler *read_open(const Runtime *runtime);

/* Fills in the cell. `build` is the launch's where it has been built for timing, or NULL. */
bool read_launch(CodeCompiler *compiler, Launch *launch, const Build *build, Cell *cell,
                 GError **error);

/* The reply for a file without a header: `cell` alone when it has the kernels of a pair, and
 * otherwise one beside it for each of its kernels. */
json_t *read_every_kernel(CodeCompiler *compiler, Launch *launch, Cell *cell, GError **error);

/* Begins on that in the background; a failure shows when read_launch() is called. */
void read_ahead(CodeCompiler *compiler, const Build *build);
