/*!
about:   Under relaxed maths, what does a reciprocal still gain over dividing by an invariant?
advice:  Compute 1 / y above the loop and multiply.
options: -cl-fast-relaxed-math
!*/
/* No control: a relaxed division is a reciprocal and a product, and the reciprocal can hide
 * behind the latency of the loop. */
#define PLAIN(v) (v / y)
#define HAND(v) (v * reciprocal)
#include "float.h"
