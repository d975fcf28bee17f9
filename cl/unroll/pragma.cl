/*!
about:  Is a loop of $COUNT fixed trips unrolled in full under #pragma unroll?
advice: Write the trips out with a macro.
sweep:  COUNT 8 64
!*/
#define PRAGMA
#include "series.h"
