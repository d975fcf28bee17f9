/*!
about: Twelve kinds of work, made slower by a known factor, in the shapes that clprobe chooses.
plain: slowed
sweep: BODY chain polynomial division root sine exponential power modulo hash gather vector branch
sweep: COPY 1 2
max-trips: 100000000
!*/
#define LENGTH 1
#include "slowed.h"
