/* The bytes that an argument starts with. */
#pragma once

#include "launch/launch.h"
#include "os/block.h"

/* Output buffers start as this byte. As a float or a double it is a tiny number, so a kernel that
 * adds to its output still gives a sensible one. */
enum { UNWRITTEN_BYTE = 0xA5 };

/* The value of a scalar or a struct, or the contents of a buffer or an image, followed by `spare`
 * bytes that are not set. Trips are 1. Random values depend only on the seed and the argument's
 * position, so a probe gets the same inputs alone as in a batch. */
Block *inputs_make(const Launch *launch, guint position, const Range *range, guint32 seed,
                   size_t spare, GError **error);

/* The value at `index` of an argument of FILL_SEQUENCE. */
long double inputs_sequence_value(const Arg *arg, size_t index);

/* How many times over the device holds those bytes: 1, unless the argument repeats. */
size_t inputs_copies(const Arg *arg, const Range *range);

/* What an argument's `expected` file holds. */
Block *inputs_expected(const Arg *arg, const Range *range, GError **error);
