/* The registers and the spill space that an Intel kernel really uses. Its compiler reports only
 * what is set aside for it, so these come from the operands in its listing. */
#pragma once

#include "code/readers/listing.h"

/* The size of the type that ends an operand such as "r8.4<0;1,0>:d". */
guint gen_type_bytes(const char *operand);

/* Sets each kernel's `registers` to the number that its instructions read or write. */
void gen_count_registers(Listing *listing);

typedef struct {
    gint64 start, bytes; /* within a thread's scratch space */
    bool hidden;         /* it reaches that space by messages that do not show a spill as such */
} Spills;

Spills gen_spills(const Listing *listing, const ListedKernel *kernel);
