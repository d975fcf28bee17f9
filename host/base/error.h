/* clprobe's own GError domain. */
#pragma once

#include <glib.h>

typedef enum {
    ERROR_INPUT,       /* bad usage, or input that cannot be read */
    ERROR_MISSING,     /* no usable device or compiler; the message says what to install */
    ERROR_UNSUPPORTED, /* the device lacks something that the probe needs */
    ERROR_BUILD,       /* the probe does not compile, or its header does not fit its kernels */
    ERROR_MISMATCH,    /* the variants' outputs differ, or prove nothing */
    ERROR_DRIVER,      /* a driver call failed, or took its process down */
    ERROR_TIMEOUT,
} ErrorCode;

#define CLPROBE_ERROR clprobe_error_quark()
GQuark clprobe_error_quark(void);

/* Sets *error and returns false, so that a check can end with `return fail(...)`. */
bool fail(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same with a compiler's log, below its first line that names an error, or else `otherwise`. */
bool fail_with_log(GError **error, ErrorCode code, const char *otherwise, const char *log);
