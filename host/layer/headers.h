/* Copies a source's headers when it is built, since an application may delete them afterwards. */
#pragma once

#include "layer/ledger.h"

enum { FILES_LIMIT = 1024 };

typedef struct {
    FileRecord files[FILES_LIMIT];
    size_t count;
    bool full;
    bool ambiguous; /* which file some directive names depends on the driver */
} FileList;

/* The headers that clCompileProgram is given as programs. */
typedef struct {
    size_t count;
    const char *const *names;
    const Span *texts;
} GivenHeaders;

/* Adds `source` as a unit, and every header that a directive in it could name. */
void headers_collect(FileList *list, Span source, const char *options, GivenHeaders given);
