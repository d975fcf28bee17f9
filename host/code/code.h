/* Evidence from generated code: what the rest of clprobe may ask of this folder. Only workers call
 * the functions that load or run a compiler. */
#pragma once

#include "launch/launch.h"
#include "run/record.h"

/* One vendor's compiler: an offline one that is set to one target, or a device's driver. It keeps
 * its last few programs, so launches that share a source and come in a row compile it once. */
typedef struct CodeCompiler CodeCompiler;

/* A sensible target of each compiler that clprobe knows; ends with NULL. */
extern const char *const code_default_targets[];

/* Loads the compiler for "amd:gfx1030" or "intel:tgllp" and describes it in `device`. Fails with
 * ERROR_MISSING, naming the package, when it is not installed, and with ERROR_INPUT for a target
 * that it does not know. */
CodeCompiler *code_compiler_open(const char *target, Device *device, GError **error);

/* Has a driver compile a program, and returns its program binary. */
typedef GBytes *DriverBuild(const void *driver, const char *source, const char *options,
                            GError **error);

/* Reads the binaries of a GPU driver made by `vendor`. NULL when they are not the code that runs,
 * or when the vendor's disassembler is not installed. */
CodeCompiler *code_compiler_of_driver(const char *vendor, DriverBuild *build, const void *driver);

/* Whether cells from now on need only their figures, and no loops or listings. Line tables, which
 * those need, add up to a fifth to a compile, and take a second one on NVIDIA. */
void code_compiler_omit_detail(CodeCompiler *compiler, bool omits);

void code_compiler_close(CodeCompiler *compiler);

/* Fills in the cell from the variants that there are (see launch_resolve()). `binaries` holds each
 * one's where the driver has built them already, and is NULL otherwise. */
bool code_inspect(CodeCompiler *compiler, Launch *launch, GBytes *const *binaries, Cell *cell,
                  GError **error);

/* Begins in the background what code_inspect() will need of these binaries. */
void code_read_ahead(CodeCompiler *compiler, const Launch *launch, GBytes *const *binaries);

/* The kernels in the first variant's source, sorted by name. */
GStrv code_kernels(CodeCompiler *compiler, const Launch *launch, GError **error);
