/*!
about:  Is invariant integer arithmetic ($KIND) computed once?
advice: Compute the expression above the loop; a division may fault, so compilers move it warily.
kind:   integer work
sweep:  KIND division modulo long_product long_division
!*/
/* The bits of an input lie between 2^29 and 2^30, so no divisor is 0. */
#define SMALL(x, shift) (as_int(x) >> (shift))
#define WIDE(x, y) ((ulong)as_uint(x) << 32 | as_uint(y))
#define MIX(h) ((h ^ h >> 29) * 0x9e3779b97f4a7c15UL)

#define division(x, y) (as_uint(x) / (as_uint(y) >> 26) / (as_uint(x) >> 25) / (as_uint(y) >> 24))
#define modulo(x, y) (as_int(x) % SMALL(y, 4) % SMALL(x, 10) % SMALL(y, 16))
#define long_product(x, y) (uint)(MIX(MIX(MIX(MIX(MIX(MIX(MIX(MIX(WIDE(x, y))))))))) >> 40)
#define long_division(x, y) (uint)(WIDE(x, y) / (WIDE(y, x) >> 28) / (WIDE(x, y) >> 56))

#define TERM(x, y) (float)KIND(x, y)
#include "term.h"
