/*!
about:  What does multiplying by a reciprocal gain over dividing by an invariant float?
advice: Compute 1 / y above the loop and multiply, if the last bit may change.
!*/
/* No control: whether the rounding may change depends on the accuracy that the device promises. */
#define PLAIN(v) (v / y)
#define HAND(v) (v * reciprocal)
#include "float.h"
