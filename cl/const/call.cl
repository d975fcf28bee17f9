/*!
about:  Is $FN of literals folded, so that the work which it switches off vanishes?
advice: Write the value as a literal, or compute it on the host and pass it with -D.
sweep:  FN sin pow
!*/
#define sin_of(c) sin(c)
#define pow_of(c) pow(c, 1.7f)
#define FOLDED(c) (uint)JOIN(FN, _of)(c)
#include "fold.h"
