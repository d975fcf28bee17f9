/*!
about:   Are the invariant terms of acc + a + b + ... summed once, under strict maths?
advice:  Put brackets round the invariant terms, or sum them above the loop.
illegal: regrouping a float sum changes its rounding, which needs relaxed maths
!*/
#include "regroup.h"
