#include "code/code.h"

#include "base/error.h"

const char *const code_default_targets[] = {NULL};

CodeCompiler *code_compiler_open(const char *target, Device *device, GError **error)
{
    (void)device;
    fail(error, ERROR_INPUT, "no compiler knows the target '%s'", target);
    return NULL;
}

void code_compiler_close(CodeCompiler *compiler)
{
    (void)compiler;
}

void code_inspect(CodeCompiler *compiler, const Probe *probe, Cell *cell)
{
    (void)compiler, (void)probe;
    cell->status = STATUS_SKIPPED;
}

void code_inspect_binaries(GBytes *const binaries[ROLE_COUNT], const Probe *probe, Cell *cell)
{
    (void)binaries, (void)probe;
    cell->status = STATUS_SKIPPED;
}
