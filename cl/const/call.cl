/*!
about:  Is a $CALL of literals folded, so that the work which it switches off vanishes?
advice: Write the value as a literal, or compute it on the host and pass it with -D.
sweep:  CALL sine power
!*/
#define sine(c) sin(c)
#define power(c) pow(c, 1.7f)
#define FOLDED(c) (uint)CALL(c)
#include "fold.h"
