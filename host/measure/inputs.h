/* The bytes that an argument starts with. */
#pragma once

#include "opencl/runtime.h"
#include "probe/arg.h"

/* Output buffers start as this byte. As a float or a double it is a tiny number, so a kernel that
 * adds to its output still gives a sensible one. */
enum { UNWRITTEN_BYTE = 0xA5 };

/* Fills `size` bytes. Random values depend only on the seed and the argument's position, so a
 * probe gets the same inputs alone as in a batch. Not for trips and items, which the launch sets.
 */
void inputs_fill(const Arg *arg, unsigned position, guint32 seed, void *bytes, size_t size);

cl_image_format inputs_image_format(const Arg *arg);
cl_addressing_mode inputs_addressing(const Arg *arg);

/* Without a header nobody has said how long `in` must be, and in[get_global_id(0)] is the natural
 * thing to write. So its values repeat on the device until each work-item has one. */
bool inputs_repeat(const Arg *arg);
