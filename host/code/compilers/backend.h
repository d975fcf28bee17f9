/* What each vendor's offline compiler provides. */
#pragma once

#include "code/readers/listing.h"
#include "run/record.h"

typedef struct {
    const char *vendor, *isa;
    /* Sets device->driver to the compiler's version. Errors are those of code_compiler_open(). */
    void *(*open)(const char *chip, Device *device, GError **error);
    /* A failure to compile is ERROR_BUILD, whose message is the compiler's log. */
    Listing *(*compile)(void *compiler, const char *source, const char *options, GError **error);
    GDestroyNotify close;
} Backend;

extern const Backend amd_backend, intel_backend;
