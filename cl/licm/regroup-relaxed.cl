/*!
about:   Are the invariant terms of acc + a + b + ... summed once, under relaxed maths?
advice:  Put brackets round the invariant terms, or sum them above the loop.
kind:    float arithmetic
options: -cl-fast-relaxed-math
!*/
#include "regroup.h"
