/* One argument of a launch: what it is, and what it holds when the launch begins. */
#pragma once

#include <glib.h>

#include "launch/image.h"
#include "launch/range.h"
#include "launch/types.h"

typedef enum {
    ARG_SCALAR, /* or a vector */
    ARG_STRUCT, /* any other value, by its bytes */
    ARG_BUFFER,
    ARG_LOCAL,
    ARG_IMAGE,
    ARG_SAMPLER,
    ARG_NULL,
    ARG_SAME,       /* the very buffer, sub-buffer or image that `other` is */
    ARG_SUB_BUFFER, /* a part of the buffer `other` */
} ArgKind;

typedef enum {
    FILL_VALUES,
    FILL_RANDOM,
    FILL_OUTPUT,
    FILL_TRIPS,
    FILL_ITEMS,
    FILL_SEQUENCE,
    FILL_FILE,
} Fill;

/* factor, times the launch's work-items and the work-group's where those are named. */
typedef struct {
    size_t factor;
    bool per_item, per_group;
} Count;

typedef struct {
    bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
} Sampler;

/* A member of a struct. Nested structs are flattened. */
typedef struct {
    size_t offset, count; /* the count is 1 unless it is an array */
    const ScalarType *type;
    unsigned lanes;
} StructField;

typedef struct {
    char *name;
    int line; /* in the probe file; 0 for a default argument */
    ArgKind kind;
    const ScalarType *type; /* uchar for a struct; NULL for a sampler, null and same */
    unsigned lanes;
    Count count; /* elements of memory, or the bytes of a struct */
    Fill fill;
    /* FILL_VALUES: scalars to repeat. FILL_RANDOM: LO and HI as doubles. FILL_SEQUENCE: START as
     * the type, then STEP as a double, or for integers as a gint64. */
    GByteArray *values;
    bool repeats;       /* its values repeat on the device until each work-item has one */
    char *file;         /* FILL_FILE: the data file's path */
    char *expected;     /* the data file that it must equal afterwards, or NULL */
    GArray *fields;     /* StructField; none for a struct that is given as bytes */
    size_t record_size; /* of a buffer whose elements are structs with those fields; else 0 */
    Image image;
    Sampler sampler;
    guint other;   /* the position of an earlier argument, never one of ARG_SAME */
    size_t offset; /* of a sub-buffer, in bytes */
} Arg;

/* A scalar without a name, a type or a value. */
Arg *arg_new(void);
void arg_free(Arg *arg);

/* Whether it is a buffer or an image of its own, which no other argument holds. */
bool arg_owns_memory(const Arg *arg);

/* The scalars that one element takes: four for a vector of three, except in an image. */
unsigned arg_stride(const Arg *arg);

/* Its size in such a launch; SIZE_MAX on overflow. */
size_t arg_bytes(const Arg *arg, const Range *range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arg, arg_free)
