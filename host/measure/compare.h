/* Compares what two variants left in one buffer. Pure functions of the bytes. */
#pragma once

#include "probe/arg.h"

typedef struct {
    const Arg *arg;
    size_t size;
    const guint8 *before; /* what the buffer held when the launch began */
} Contents;

/* The relative difference to allow: `asked`, or when that is negative the type's default plus the
 * rounding that `trips` additions can gather. Integers are exact unless asked otherwise. */
double compare_tolerance(const ScalarType *type, double asked, size_t trips);

/* Fails with ERROR_MISMATCH, naming the argument, the index and both values. */
bool compare_outputs(const Contents *contents, const guint8 *const after[2],
                     const char *const names[2], double tolerance, GError **error);

typedef enum { WROTE_NOTHING, WROTE_ONLY_NAN, WROTE_ONLY_NOT_FINITE, WROTE_NUMBERS } Written;

Written compare_written(const Contents *contents, const guint8 *after);
