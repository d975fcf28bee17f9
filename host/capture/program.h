/* Writes a program's source and headers into the capture, each byte for byte, and placed so that
 * every #include finds its file without any -I. */
#pragma once

#include "capture/recording.h"
#include "source/kernels.h"

typedef struct {
    char *path;              /* of the file to compile, within the capture */
    char *options;           /* less those that name the capturing machine's folders */
    guint units;             /* above 1 when that file stands for several that are linked */
    const char *lost_header; /* a macro that an #include names, whose file was not found; or NULL */
    char *whole_path;        /* as it is opened from here */
    GPtrArray *kernels;      /* SourceKernel *, once libclang has been asked */
} CapturedProgram;

/* `name` is its folder's, below sources/. `written` is a table of strings, empty at first, through
 * which programs that differ only in their options share their files. */
CapturedProgram *program_write(const Recording *recording, Span records, const char *name,
                               GHashTable *written, GError **error);
void captured_program_free(CapturedProgram *program);

/* As a device with these extensions sees it. NULL without libclang, or when that cannot read the
 * source. */
const SourceKernel *program_kernel(CapturedProgram *program, const char *name,
                                   const char *extensions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CapturedProgram, captured_program_free)
