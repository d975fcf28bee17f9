/* The kernels of a source file: what they take, and how they want to be launched. */
#pragma once

#include "source/parse.h"
#include "source/service.h"
#include "source/types.h"

typedef enum {
    PARAMETER_VALUE,
    PARAMETER_BUFFER, /* a pointer to global or constant memory */
    PARAMETER_LOCAL,
    PARAMETER_IMAGE,
    PARAMETER_SAMPLER,
    PARAMETER_OTHER, /* a pipe or a queue */
} ParameterKind;

typedef struct {
    ParameterKind kind;
    char *name;      /* "" when it has none */
    char *spelling;  /* of its type, or of what it points at, as written but without qualifiers */
    char *image;     /* such as "image2d_array_t" */
    char *channel;   /* for an image, the scalar type in which the kernel reads or writes it */
    bool output;     /* the kernel writes this memory, and surely never reads it */
    SourceType type; /* its own, or what it points at */
} Parameter;

typedef struct {
    char *name;
    GPtrArray *parameters; /* Parameter * */
    GArray *group;         /* gint64: its reqd_work_group_size, or empty */
    gint64 dimensions;     /* of the range, as far as it asks about them; at least 1 */
    bool uses_groups;      /* its work may depend on the size of a work-group */
} SourceKernel;

/* The SourceKernel * that it defines, in order. Errors are those of source_ask() and
 * syntax_parse(). */
GPtrArray *kernels_read(const SourceFile *file, GError **error);

/* NULL when there is none. */
const SourceKernel *kernels_find(const GPtrArray *kernels, const char *name);

/* The handler of "kernels". */
SourceHandler kernels_handle;
