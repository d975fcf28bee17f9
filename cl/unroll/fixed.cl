/*!
about:  Is a loop of $COUNT fixed trips unrolled in full, without being asked?
advice: Put #pragma unroll above the loop.
sweep:  COUNT 8 64
!*/
#include "series.h"
