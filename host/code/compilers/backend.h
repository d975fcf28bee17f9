/* What each vendor's offline compiler provides. */
#pragma once

#include "code/readers/listing.h"
#include "run/record.h"

typedef struct {
    const char *vendor;
    /* Sets the compiler's version in `device`. Errors are those of code_compiler_open(). Without a
     * chip and a device, it can only disassemble. */
    void *(*open)(const char *chip, Device *device, GError **error);
    /* A failure to compile is ERROR_BUILD, whose message is the compiler's log. */
    Listing *(*compile)(void *compiler, const char *source, const char *options, bool with_lines,
                        GError **error);
    /* The program binary that the vendor's driver would hand out. It has no line information. */
    GBytes *(*build)(void *compiler, const char *source, const char *options, GError **error);
    Listing *(*disassemble)(void *compiler, GBytes *binary, GError **error);
    GDestroyNotify close;
} Backend;

extern const Backend amd_backend, intel_backend;
