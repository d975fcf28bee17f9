/* Source positions for Intel's listings, from the DWARF line tables in its binaries. Data that
 * cannot be read leave the positions unknown. */
#pragma once

#include "code/readers/listing.h"

/* An ELF file with a section .text.KERNEL for each kernel, which newer versions write. */
void line_table_read_elf(Listing *listing, char *bytes, size_t size);

/* The .dbg file of older versions, which holds an ELF file for each kernel. */
void line_table_read_bundle(Listing *listing, char *bytes, size_t size);
