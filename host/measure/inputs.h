/* The bytes that an argument starts with. */
#pragma once

#include "probe/arg.h"

/* Output buffers start as this byte. As a float or a double it is a tiny number, so a kernel that
 * adds to its output still gives a sensible one. */
enum { UNWRITTEN_BYTE = 0xA5 };

/* Fills `size` bytes. Random values depend only on the seed and the argument's position, so a
 * probe gets the same inputs alone as in a batch. Not for trips and items, which the launch sets.
 */
void inputs_fill(const Arg *arg, unsigned position, guint32 seed, void *bytes, size_t size);
