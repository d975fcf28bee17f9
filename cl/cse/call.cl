/*!
about:  Is the same call of $FN, written twice, made once?
advice: Call $FN once and keep the result in a variable.
sweep:  FN sin pow
!*/
#define sin_of(v) sin(v)
#define pow_of(v) pow(v, x)
#define TERM JOIN(FN, _of)
#define USES(F) F(0) F(1)
#include "repeat.h"
