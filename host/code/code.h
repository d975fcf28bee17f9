/* Evidence from generated code: what the rest of clprobe may ask of this folder. Only workers call
 * the functions that load or run a compiler. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

/* One vendor's compiler, set to one target. */
typedef struct CodeCompiler CodeCompiler;

/* A sensible target of each compiler that clprobe knows; ends with NULL. */
extern const char *const code_default_targets[];

/* Loads the compiler for "amd:gfx1030" or "intel:tgllp" and describes it in `device`. Fails with
 * ERROR_MISSING, naming the package, when it is not installed, and with ERROR_INPUT for a target
 * that it does not know. */
CodeCompiler *code_compiler_open(const char *target, Device *device, GError **error);
void code_compiler_close(CodeCompiler *compiler);

/* Compiles the variants that there are (see launch_resolve()), and fills in the cell. */
bool code_inspect(const CodeCompiler *compiler, Launch *launch, Cell *cell, GError **error);

/* Fills in the cell from each variant's program binary, as text. */
bool code_inspect_ptx(char *const ptx[VARIANT_LIMIT], Launch *launch, Cell *cell, GError **error);
