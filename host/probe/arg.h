/* One kernel argument, as an `arg` line describes it. */
#pragma once

#include <glib.h>

#include "launch/types.h"

enum { ARG_LIMIT = 64, BUFFER_BYTES_LIMIT = 1 << 30 };

typedef enum { ARG_SCALAR, ARG_BUFFER, ARG_LOCAL, ARG_IMAGE, ARG_SAMPLER } ArgKind;
typedef enum { FILL_VALUES, FILL_RANDOM, FILL_OUTPUT, FILL_TRIPS, FILL_ITEMS } Fill;

/* factor, times the launch's work-items and the work-group's where those are named. */
typedef struct {
    size_t factor;
    bool per_item, per_group;
} Count;

typedef struct {
    bool normalized, linear;
    enum { EDGE_CLAMP_TO_EDGE, EDGE_CLAMP, EDGE_REPEAT, EDGE_MIRROR } edge;
} Sampler;

typedef struct {
    char *name;
    int line; /* in the probe file; 0 for a default argument */
    ArgKind kind;
    const ScalarType *type; /* NULL for a sampler */
    unsigned lanes;
    Count count;         /* elements of a buffer, of local memory or of an image */
    unsigned dimensions; /* of an image, with its extent */
    size_t extent[3];
    Fill fill;
    GByteArray *values; /* FILL_VALUES: scalars to repeat. FILL_RANDOM: LO and HI as doubles */
    Sampler sampler;
} Arg;

/* Parses what follows "arg:". */
Arg *arg_parse(const char *text, GError **error);
void arg_free(Arg *arg);

/* Its size for a launch of `items` work-items in groups of `group`; SIZE_MAX on overflow. */
size_t arg_bytes(const Arg *arg, size_t items, size_t group);

/* Reads a positive whole number or a product of them, such as "64*64". */
bool parse_size(const char *text, size_t *size, GError **error);

bool is_identifier(const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arg, arg_free)
