/* AMD's compiler library, loaded at run time. Its header is not needed: versions 2 and 3 differ
 * only in how they number the actions. */
#pragma once

#include <glib.h>

typedef struct Comgr Comgr;

/* From CLPROBE_COMGR, or the usual places. `chip` is NULL for one that only disassembles.
 * Errors are those of code_compiler_open(). */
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
    COMGR_RELOCATABLE,
    COMGR_EXECUTABLE,
    COMGR_ACTIONS,
} ComgrAction;

typedef struct {
    ComgrAction action;
    const GPtrArray *options; /* char *; or NULL */
} ComgrStep;

/* Takes `source` through the steps, of which the last makes assembly or an executable, and returns
 * that. A failure is ERROR_BUILD, whose message is the log. */
GBytes *comgr_run(const Comgr *comgr, const char *source, bool opencl_2, const ComgrStep *steps,
                  size_t count, GError **error);

/* An executable, opened for reading. */
typedef struct ComgrObject ComgrObject;

ComgrObject *comgr_object_open(const Comgr *comgr, GBytes *binary, GError **error);
void comgr_object_close(ComgrObject *object);

/* A value of the metadata of kernel number `kernel`; NULL when either is absent. */
char *comgr_object_value(const ComgrObject *object, size_t kernel, const char *key);

/* The instruction that `code` begins with, and its size; NULL when it is none. */
char *comgr_object_decode(const ComgrObject *object, const char *code, size_t room, size_t *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ComgrObject, comgr_object_close)
