/* AMD's compiler library, loaded at run time. Its header is not needed: versions 2 and 3 differ
 * only in how they number the actions. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Comgr Comgr;

/* From CLPROBE_COMGR, or the usual places. Errors are those of code_compiler_open(). */
Comgr *comgr_open(const char *chip, GError **error);
void comgr_close(Comgr *comgr);

/* The library's own version, such as 204 for 2.4; it is not ROCm's. */
unsigned comgr_version(const Comgr *comgr);
const char *comgr_path(const Comgr *comgr);

typedef enum {
    COMGR_ADD_HEADERS,
    COMGR_COMPILE,
    COMGR_ADD_LIBRARIES, /* version 2 only */
    COMGR_LINK,
    COMGR_COMPILE_WITH_LIBRARIES,
    COMGR_ASSEMBLY,
} ComgrAction;

typedef struct {
    ComgrAction action;
    const GPtrArray *options; /* char *; or NULL */
} ComgrStep;

/* Takes `source` through the steps, of which the last makes assembly, and returns that. A failure
 * is ERROR_BUILD, whose message is the log. */
char *comgr_run(const Comgr *comgr, const char *source, bool opencl_2, const ComgrStep *steps,
                size_t count, GError **error);
