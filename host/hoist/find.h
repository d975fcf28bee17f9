/* The static part of hoist: what is left in the loops of one file under one set of options. */
#pragma once

#include "hoist/finding.h"
#include "source/parse.h"
#include "source/service.h"

/* Two parameters of a kernel that some launch passed overlapping memory. */
typedef struct {
    const char *kernel; /* "" for any */
    guint first, second;
} Overlap;

typedef struct {
    char *name;
    char *path;        /* real */
    gint64 start, end; /* in that file */
    bool is_kernel;
    GPtrArray *parameters; /* char *: their names */
} FunctionFound;

typedef struct {
    char *path, *text;
} FileFound;

typedef struct {
    GPtrArray *findings;  /* Finding *, function by function */
    GPtrArray *functions; /* FunctionFound *: all that were compiled */
    GPtrArray *files; /* FileFound *: the bytes of each file that has an edit; "" for the rest */
} Found;

/* `overlaps` holds Overlap, and may be NULL. With `will_judge`, the findings have controls, and
 * among them are guesses that only a judge can confirm: restrict alone, and unrolling. The edits of
 * each finding are known to compile. Errors are those of source_ask() and syntax_parse(). */
Found *hoist_find(const SourceFile *file, const GArray *overlaps, bool will_judge, GError **error);
void found_free(Found *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Found, found_free)

/* The handler of "hoist". */
SourceHandler hoist_handle;
