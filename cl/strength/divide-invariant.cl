/*!
about:  What does replacing an integer division by a run-time invariant gain?
advice: Compute a scaled reciprocal once and multiply, or pass the divisor with -D.
!*/
/* No control: a GPU divides through a reciprocal, and hoists that even from a division that it
 * keeps. The reciprocal is exact for a divisor from 9 to 16 and v below 2^31. */
#define DIVISOR (10 + zero)
#define PLAIN(v) ((v) / DIVISOR)
#define PREPARE const uint reciprocal = (1UL << 35) / DIVISOR + 1
#define HAND(v) (uint)((ulong)(v) * reciprocal >> 35)
#include "integer.h"
