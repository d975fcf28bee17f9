/*!
about:  Does an unsigned division by the literal $DIVISOR become a multiplication or a shift?
advice: Shift, or multiply by a scaled reciprocal and take the high half.
sweep:  DIVISOR 10 16
!*/
#define BY_10(v) (uint)((ulong)(v) * 0xcccccccdU >> 35)
#define BY_16(v) ((v) >> 4)

#define PLAIN(v) ((v) / DIVISOR)
#define HAND JOIN(BY_, DIVISOR)
#define CONTROL(v) ((v) / (DIVISOR + UNKNOWN))
#include "integer.h"
