/*!
about:  Is the same call of the $CALL, written twice, made once?
advice: Call it once and keep the result in a variable.
sweep:  CALL sine power
!*/
#define sine(v) sin(v)
#define power(v) pow(v, x)
#define TERM CALL
#define USES(F) F(0) F(1)
#include "repeat.h"
